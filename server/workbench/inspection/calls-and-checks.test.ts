import { expect, it } from "vitest";
import { ToolError } from "../../runtime/contract";
import { COUNT, writeNote } from "../../runtime/testing/note-plugin";
import { DONE, FINISH, play } from "../../runtime/testing/play";
import { BEHIND_A_CALL, contextOfCall } from "./calls";
import { RunIndex } from "./run-index";

const ofType = ({ events }, wanted) => events.filter(({ type }) => type === wanted);

function callsOf(run) {
  return Promise.all(
    ofType(run, "tool.started").map(({ seq, data }) => {
      const earlier = run.events.slice(0, seq).filter(({ type }) => BEHIND_A_CALL.includes(type));
      return contextOfCall(data, run.events[seq].data.error, earlier.reverse());
    }),
  );
}

it("says why each call was allowed or not, and what a person changed", async () => {
  const calls = [
    COUNT,
    ["nothing"],
    ["echo", { text: 1 }],
    ["sneak"],
    ["read_result", { key: "k", from: 0 }],
    ["send", { to: "a" }],
    ["send", { to: "c" }],
  ];
  const skill = { name: "few", instructions: "", allowedTools: ["count", "write", "echo", "send"] };
  const { run, goOn } = await play([{ calls }, ...FINISH], { skill, grants: ["send"] });
  await goOn({ answer: { kind: "allow", arguments: '{"to":"b"}' } });
  await goOn({ answer: { kind: "deny" } });
  const [allowed, denied] = ofType(run, "run.resumed").map(({ seq }) => seq);
  const contexts = await callsOf(run);
  expect(contexts.slice(0, 7).map(({ permission }) => Object.values(permission))).toEqual([
    ["allowed", "It writes only to the run’s workspace.", null],
    ["not_asked", "The run has no such tool.", null],
    ["not_asked", expect.stringContaining("schema"), null],
    ["denied", expect.stringContaining("does not allow sneak"), null],
    ["allowed", expect.stringContaining("runtime’s own"), null],
    ["allowed", expect.stringContaining("owner approved this call"), allowed],
    ["denied", "owner denied this call.", denied],
  ]);
  expect(contexts[5]).toMatchObject({
    arguments: '{"to":"b"}',
    beforeEdit: '{"to":"a"}',
    proposed: { by: "model", seq: ofType(run, "model.finished")[0].seq },
  });
});

it("records the hooks that ran, and the one that failed a call", async () => {
  const beforeTool = ({ tool }) => {
    if (tool === "echo") throw new ToolError("Not now.");
  };
  const { run } = await play([{ calls: [["echo", { text: "" }]] }, ...FINISH], {
    overrides: { hooks: { beforeTool, afterTool() {} } },
  });
  expect(ofType(run, "tool.failed")[0].data.hooks).toMatchObject([{ name: "beforeTool", failed: true }]);
  expect(ofType(run, "tool.finished")[0].data.hooks).toMatchObject([
    { name: "beforeTool", failed: false },
    { name: "afterTool", failed: false },
  ]);
});

it("links a finding to the call that wrote it, and to each attempt at repair", async () => {
  const { run } = await play([
    { calls: [COUNT, writeNote("# Note\n\n## Words\n\nforged")] },
    DONE,
    DONE,
    { calls: [writeNote()] },
    DONE,
  ]);
  const { checks } = new RunIndex().add(run.events);
  const seqs = ofType(run, "check.finished").map(({ seq }) => seq);
  const [first, second, last] = seqs.map((seq) => checks.contextOf(seq, false));
  const [, forged, mended] = ofType(run, "tool.finished").map(({ seq }) => ({
    seq,
    tool: "write",
    paths: ["note.md"],
  }));
  expect(first).toMatchObject({
    findings: [{ subject: "forged", writtenBy: forged, inNextCheck: true }],
    repair: { toldSeq: seqs[0] + 1, writes: [], nextCheck: { seq: seqs[1], total: 1 } },
  });
  expect(second).toMatchObject({
    findings: [{ inNextCheck: false }],
    previousSeq: seqs[0],
    repair: { writes: [mended], nextCheck: { seq: seqs[2], total: 0 }, isUnderWay: false },
  });
  expect(last).toEqual({ findings: [], total: 0, previousSeq: seqs[1], repair: null });
});
