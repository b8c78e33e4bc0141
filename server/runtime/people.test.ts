import { describe, expect, it } from "vitest";
import { z } from "zod";
import { ToolError } from "./contract";
import { StoreError } from "./ports";
import { FINISH, play } from "./testing/play";

const SEND = { calls: [["send", { to: "sales" }]] };
const GRANTED = { grants: ["send"] };
const ALLOW = { answer: { kind: "allow" } };

describe("an external call", () => {
  it("waits for a person, who sees what would happen", async () => {
    const { run, ran, goOn, lastMessageOf } = await play([SEND, ...FINISH], GRANTED);
    expect(run.state()).toMatchObject({
      status: "waiting_approval",
      wait: {
        tool: "send",
        arguments: '{"to":"sales"}',
        description: "Sends the note to sales.",
        outcomeUnknown: false,
      },
    });
    expect(ran).toEqual([]);
    expect((await goOn(ALLOW)).status).toBe("succeeded");
    expect(lastMessageOf(2).content).toBe("Sent to sales.");
  });

  it("runs as it was edited, and the model is told", async () => {
    const { goOn, lastMessageOf } = await play([SEND, ...FINISH], GRANTED);
    await goOn({ answer: { kind: "allow", arguments: '{"to":"support"}' } });
    expect(lastMessageOf(2).content).toMatch(/A person changed the arguments.*Sent to support/s);
  });

  it("does not run when it is denied, and the model is told why", async () => {
    const { ran, goOn, lastMessageOf } = await play([SEND, ...FINISH], GRANTED);
    expect((await goOn({ answer: { kind: "deny", comment: "Not yet." } })).status).toBe("succeeded");
    expect(lastMessageOf(2).content).toMatch(/denied.*Not yet/);
    expect(ran).not.toContain("send");
  });

  it("needs an approval of its own each time", async () => {
    const { ran, goOn } = await play([{ calls: [...SEND.calls, ...SEND.calls] }, ...FINISH], GRANTED);
    expect((await goOn(ALLOW)).status).toBe("waiting_approval");
    expect(ran).toEqual(["send"]);
  });

  it.each([
    ["nobody attends the run", { ...GRANTED, unattended: true }],
    [
      "the skill leaves it out",
      { ...GRANTED, skill: { name: "s", instructions: "", allowedTools: ["count", "write"] } },
    ],
    [
      "only the skill allows it",
      { skill: { name: "s", instructions: "", allowedTools: ["count", "write", "send"] } },
    ],
  ])("is refused when %s", async (_, request) => {
    const { status, ran } = await play([SEND, ...FINISH], request);
    expect({ status, ran }).toEqual({ status: "succeeded", ran: ["count", "write"] });
  });

  describe("that fails", () => {
    const POST: [string, object] = ["post", { to: "all" }];
    const editTo = (to) => ({ answer: { kind: "allow", arguments: JSON.stringify({ to }) } });
    const hang = () => new Promise(() => {});
    const refuse = (options) => () => Promise.reject(new ToolError("No.", options));

    /** `outcomes` are those of its first calls. The rest succeed. */
    async function posting(outcomes, request = {}) {
      const made = [];
      const post = {
        name: "post",
        description: "",
        arguments: z.object({ to: z.string() }),
        effect: "external",
        timeoutMs: 100,
        describe: () => "Posts.",
        run: async ({ to }, { idempotencyKey }) => outcomes[made.push({ to, idempotencyKey }) - 1]?.(),
      };
      const script = [...Array(3).fill({ calls: [POST] }), ...FINISH];
      return { made, ...(await play(script, { sharedTools: [post], grants: ["post"], ...request })) };
    }

    it.each([
      ["a timeout", hang, true],
      ["a bug", () => JSON.parse("{"), true],
      ["an error in doubt", refuse({ inDoubt: true }), true],
      ["a plain refusal", refuse({}), false],
    ])("by %s warns the next approval only if it may have acted", async (_, outcome, outcomeUnknown) => {
      const { goOn, lastMessageOf } = await posting([outcome]);
      expect((await goOn(editTo("ann"))).wait).toMatchObject({ outcomeUnknown });
      expect(lastMessageOf(2).content).toMatch(/A person changed the arguments.*ann.*Error/s);
      expect((await goOn(ALLOW)).wait).toMatchObject({ outcomeUnknown: false });
    });

    it("keeps its edit, its warning and its key through a step's retries, until it is edited again", async () => {
      const calls = () => [["echo", { text: "" }], POST].map(([tool, args]) => ({ tool, arguments: args }));
      const plan = [{ id: "tell", title: "Tell", doneWhen: { toolSucceeded: "post" }, calls }];
      const { goOn, made } = await posting([hang, refuse({})], { planner: "workflow", overrides: { plan } });
      const warned = { arguments: '{"to":"ann"}', outcomeUnknown: true };
      expect((await goOn(editTo("ann"))).wait).toMatchObject(warned);
      expect((await goOn(ALLOW)).wait).toMatchObject(warned);
      await goOn(editTo("bob"));
      expect(made.map(({ to }) => to)).toEqual(["ann", "ann", "bob"]);
      expect(made.map(({ idempotencyKey }) => idempotencyKey === made[0].idempotencyKey)).toEqual([
        true,
        true,
        false,
      ]);
    });
  });

  describe("that a crash interrupts", () => {
    async function crashing(options = {}) {
      const keys = [];
      const post = {
        name: "post",
        description: "",
        arguments: z.object({}),
        effect: "external",
        timeoutMs: 5000,
      };
      const run = async (_, { idempotencyKey }) =>
        keys.push(idempotencyKey) === 1 && Promise.reject(new StoreError());
      const sharedTools = [{ ...post, describe: () => "Posts.", run, ...options }];
      const played = await play([{ calls: [["post"]] }, ...FINISH], { sharedTools, grants: ["post"] });
      await expect(played.goOn(ALLOW)).rejects.toThrow(StoreError);
      await played.run.advance();
      return { ...played, keys };
    }

    it("is not made again until a person who is told so allows it", async () => {
      const { run, keys, goOn } = await crashing();
      expect(run.state().wait).toMatchObject({ for: "approval", outcomeUnknown: true });
      expect(keys).toHaveLength(1);
      expect((await goOn(ALLOW)).status).toBe("succeeded");
      expect(keys).toHaveLength(2);
    });

    it("is made again with the same key if its tool is idempotent", async () => {
      const { run, keys } = await crashing({ idempotent: true });
      expect(run.state().status).toBe("succeeded");
      expect(keys).toEqual([keys[0], keys[0]]);
    });
  });
});

describe("a model's question", () => {
  const ASK = { calls: [["ask_person", { question: "Which word?", choices: ["two", "one"] }]] };

  it("waits for the answer, and the wait is not the run's time", async () => {
    const { run, goOn, lastMessageOf } = await play([ASK, ...FINISH]);
    expect(run.state()).toMatchObject({ status: "waiting_input", wait: { question: "Which word?" } });
    for (const event of run.events) event.at = "2020-01-01T00:00:00.000Z";
    expect(await goOn({ answer: { kind: "text", text: "Three." } })).toMatchObject({
      status: "succeeded",
      metrics: { toolCalls: 3 },
    });
    expect(lastMessageOf(2).content).toBe("The user answered: Three.");
  });

  it("is answered by a stated assumption when nobody attends", async () => {
    const { run, status, lastMessageOf } = await play([ASK, ...FINISH], { unattended: true });
    expect(status).toBe("succeeded");
    expect(lastMessageOf(2).content).toContain("Assume: two");
    expect([...run.state().notes]).toContainEqual(expect.stringMatching(/Which word\?.*"two"/));
  });
});
