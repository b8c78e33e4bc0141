import { it } from "vitest";
import { expectCrashSafe } from "@/server/runtime/testing/crash-safety";

const load = async () => (await import(".")).fileSummary;
const source = {
  name: "plan.md",
  bytes: Buffer.from("# Plan\n\nShip on Friday.\n\n## Risks\n\nIt is late.\n"),
};

it("survives a crash at any point of its plan", () => expectCrashSafe(load, { source }));

it("survives a crash at any point of a model's calls", () =>
  expectCrashSafe(load, {
    source,
    calls: [
      ["read_text", { fromLine: 1, toLine: 7 }],
      ["analyze_structure", {}],
      ["write_summary", { markdown: "# Summary\n\nIt is late." }],
    ],
  }));
