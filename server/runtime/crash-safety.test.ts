import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { expectCrashSafe } from "./testing/crash-safety";
import { SOURCE } from "./testing/note-plugin";

const provider = { complete: async () => ({ text: "{}", calls: [], cutOff: false, usage: null }) };

/** The note plugin, whose first tool is declared with these `fields` and also does `work`. */
function crashTest(fields: object, work: (context, effects: unknown[]) => unknown) {
  const effects = [];
  const load = async () => {
    const { notePlugin } = await import("./testing/note-plugin");
    const [count, ...others] = notePlugin().plugin.tools;
    async function run(args, context) {
      await work(context, effects);
      return count.run(args, context);
    }
    return notePlugin({
      tools: [{ ...count, describe: () => "Counts.", ...fields, run }, ...others],
      usesModel: () => true,
    }).plugin;
  };
  return expectCrashSafe(load, { source: SOURCE, provider, effects });
}
const send = (_, effects) => effects.push("sent");
const ask = (material: string, { model }) => model.ask({ instructions: "", material, answer: z.object({}) });

describe("the crash test passes a plugin", () => {
  it("that declares its external effect", async () => {
    expect(await crashTest({ effect: "external" }, send)).toBeGreaterThan(5);
  });

  it("whose outside service knows a repeat by its key", () =>
    crashTest(
      { effect: "external", idempotent: true },
      ({ idempotencyKey }, effects) => effects.includes(idempotencyKey) || effects.push(idempotencyKey),
    ));
});

describe("the crash test fails a plugin", () => {
  it("that keeps state in memory", () =>
    expect(
      expectCrashSafe(async () => (await import("./testing/forgetful-plugin")).forgetful, { source: SOURCE }),
    ).rejects.toThrow(/After a crash after the commit of .*tool.started write, the documents differ/));

  it.each([
    ["acts outside in a tool that only claims to write", {}],
    ["claims to be idempotent, and is not", { effect: "external", idempotent: true }],
  ])("that %s", (_, fields) =>
    expect(crashTest(fields, send)).rejects.toThrow("external effect was repeated"),
  );

  it("that words a question anew each time", () =>
    expect(crashTest({}, (context) => ask(randomUUID(), context))).rejects.toThrow("work was repeated"));
});
