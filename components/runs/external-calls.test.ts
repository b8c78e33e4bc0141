import { expect, test } from "vitest";
import { externalCalls } from "./external-calls";

const asks = (key) => ["run.waiting", { for: "approval", key, tool: "post", description: "Post it" }];
const answers = (answer) => ["run.resumed", { by: "owner", answer }];
const tool = (what, key) => [`tool.${what}`, { key }];
const toldOf = (...entries) =>
  externalCalls(entries.map(([type, data], seq) => ({ type, data, seq })) as any).map(
    ({ outcome, decision }) => [outcome, decision],
  );

test("tells an edited call that was made from a denied one, and leaves other tools out", () => {
  expect(
    toldOf(
      tool("finished", "read"),
      asks("a"),
      answers({ kind: "allow", arguments: "{}" }),
      tool("started", "a"),
      tool("finished", "a"),
      asks("b"),
      answers({ kind: "deny" }),
      tool("failed", "b"),
    ),
  ).toEqual([
    ["made", "edited and allowed by owner"],
    ["denied", "denied by owner"],
  ]);
});

test("a call that a crash cut short stays in doubt, though its repeat is denied", () => {
  expect(
    toldOf(asks("a"), answers({ kind: "allow" }), tool("started", "a"), asks("a"), answers({ kind: "deny" })),
  ).toEqual([
    ["in_doubt", "allowed by owner"],
    ["denied", "denied by owner"],
  ]);
});
