import { it } from "vitest";
import { expectCrashSafe } from "@/server/runtime/testing/crash-safety";
import { fileOf, lineWith, outage, TRIGGER, textOf } from "./testing/logs";

const load = async () => (await import(".")).logDiagnosis;
const text = textOf(outage(1, 12).entries(), "syslog");
const [source, leadLine] = [fileOf(text), lineWith(text, TRIGGER)];

it("survives a crash at any point of its plan", () => expectCrashSafe(load, { source }));

it("survives a crash at any point of a model's calls", () =>
  expectCrashSafe(load, {
    source,
    calls: [
      ["analyze_log", {}],
      [
        "write_diagnosis",
        { summary: "Orders failed.", leadLine, evidence: [{ line: leadLine, shows: "A role is refused." }] },
      ],
    ],
  }));
