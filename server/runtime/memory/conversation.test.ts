import fc from "fast-check";
import { expect, it } from "vitest";
import { sha256 } from "../hash";
import { hashOf, requestTo, turnContent } from "../models/request";
import { conversationOf, tokensOf, tokensOfRequest, tokensOfTurn } from "./conversation";

const text = fc.oneof(fc.string({ unit: "binary" }), fc.constant('"messages":[]'));
const key = fc.constantFrom("a", "b");
const call = fc.record({ key, id: fc.constantFrom("", "x"), tool: text, arguments: text });
const entry = fc.oneof(
  fc.record({
    kind: fc.constant("reply"),
    text,
    calls: fc.array(call, { maxLength: 2 }),
    cutOff: fc.boolean(),
  }),
  fc.record({ kind: fc.constant("result"), key, output: text }),
  fc.record({ kind: fc.constant("reminder"), text }),
);
const change = fc.oneof(
  { weight: 6, arbitrary: entry.map((each) => (state) => state.history.push(each)) },
  fc.constant((state) => state.history.shift()),
  text.map((summary) => (state) => Object.assign(state, { summary })),
  text.map((goal) => (state) => Object.assign(state, { brief: briefWith(goal) })),
  fc.option(fc.nat(), { nil: undefined }).map((cap) => (state) => Object.assign(state, { cap })),
);

function briefWith(goal) {
  return { prompt: [{ role: "user", origin: "goal", text: goal }], memory: { resultCharacters: 1000 } };
}

it("gives the same request, size and hash turn by turn as from nothing, however the state changes", async () => {
  const property = fc.asyncProperty(text, fc.array(change, { size: "medium" }), async (name, changes) => {
    const state: any = { brief: briefWith("Go"), summary: null, history: [], cap: 100 };
    const tools = [{ name, description: name, parameters: { messages: [] } }];
    for (const apply of changes) {
      apply(state);
      const conversation = await conversationOf(state, null);
      expect(conversation).toEqual(await conversationOf(structuredClone(state), null));
      const content = turnContent(conversation, tools);
      expect(tokensOfRequest(conversation, tools)).toBe(tokensOf(content));
      for (const turn of conversation.turns) expect(tokensOfTurn(turn)).toBe(tokensOf(turn.messages));
      const request = requestTo({ name } as any, content, state.cap);
      expect(hashOf(request)).toBe(sha256(JSON.stringify(request)));
    }
  });
  await fc.assert(property, { numRuns: 20 });
});
