import { expect, it } from "vitest";
import { judge } from "./checks";
import { takeoverSeconds } from "./report";

const LABEL = "post 1";
const call = { key: "call_1_1", tool: "post_message" };

/** A run that was taken from a frozen worker and then posted, was edited and reviewed. An event a second. */
function soundRecords(): any {
  const events = [
    ["run.created", { goal: LABEL, input: { file: "file" } }],
    ["run.claimed", { worker: "frozen" }],
    ["model.started", { turn: 1 }],
    ["run.claimed", { worker: "heir" }],
    ["model.started", { turn: 1 }],
    ["model.finished", { turn: 1, calls: [{ id: "second" }] }],
    ["run.waiting", { for: "approval", ...call }],
    ["run.resumed", { answer: { kind: "allow" } }],
    ["run.claimed", { worker: "heir" }],
    ["tool.started", call],
    ["tool.finished", call],
    ["model.started", { turn: 2 }],
    ["model.finished", { turn: 2, calls: [{ id: "third" }] }],
    ["run.succeeded", {}],
  ].map(([type, data], index) => ({
    seq: index + 1,
    at: new Date(1000 * (index + 1)).toISOString(),
    type,
    data,
  }));
  const documents = { "summary.md": "hash" };
  return {
    undisturbed: { post: { ...documents } },
    visits: [
      {
        job: "post",
        label: LABEL,
        upload: { id: "file", sha256: "source" },
        runId: "run",
        streamed: [...events],
        answers: [{ seq: 7, decision: "allow" }],
        edit: { revision: 2, digest: "edited" },
        reviewId: "review",
      },
    ],
    fileIds: ["file"],
    runs: [
      {
        ...{ id: "run", status: "succeeded", parentId: null, events, sourceSha256: "source", documents },
        revisions: [{ number: 2, digest: "edited" }],
        reviewIds: ["review"],
      },
    ],
    requests: [
      { id: "first", work: `${LABEL}, turn 1`, process: "worker-1.1", at: 3100 },
      { id: "second", work: `${LABEL}, turn 1`, process: "worker-2.1", at: 5100 },
      { id: "third", work: `${LABEL}, turn 2`, process: "worker-2.1", at: 12_100 },
    ],
    posts: [{ text: LABEL }],
    faults: [
      { kind: "SIGSTOP for 8 to 12 s", process: "worker-1.1", from: 3500, until: 12_000, goals: [LABEL] },
    ],
    processesStarted: 4,
    misconduct: [],
    migrations: [[]],
  };
}

const broken = (records) =>
  judge(records).flatMap(({ claim, violations }) => (violations.length > 0 ? claim : []));

const DOCTORED: [claim: string, how: string, doctor: (parts: any) => unknown][] = [
  ["No upload is lost", "unlisted", ({ fileIds }) => fileIds.pop()],
  ["No upload is lost", "other bytes", ({ run }) => (run.sourceSha256 = "other")],
  ["No run is lost or made twice", "lost", ({ runs }) => runs.pop()],
  ["No run is lost or made twice", "twice", ({ runs, run }) => runs.push({ ...run, id: "twin" })],
  ["No edit is lost", "replaced", ({ run }) => (run.revisions[0].digest = "other")],
  ["No review is lost", "lost", ({ run }) => run.reviewIds.pop()],
  ["No answer or cancel is lost", "answer", ({ visit }) => (visit.answers[0].decision = "deny")],
  ["No answer or cancel is lost", "cancel", ({ visit }) => (visit.cancel = "acknowledged")],
  ...["running", "failed", "cancelled"].map((status): any => [
    "No run is stuck or fails",
    status,
    ({ run }) => (run.status = status),
  ]),
  ["Every user is served", "refused", ({ visit }) => (visit.trouble = "404")],
  ["Journals have no gaps", "gap", ({ run }) => run.events.splice(2, 1)],
  ["Live streams equal the journal", "missed", ({ visit }) => visit.streamed.splice(4, 1)],
  ["Live streams equal the journal", "twice", ({ visit }) => visit.streamed.splice(4, 0, visit.streamed[4])],
  ["No finished step is repeated", "turn", ({ event }) => (event(12).data.turn = 1)],
  [
    "No finished step is repeated",
    "call",
    ({ event }) => Object.assign(event(12), { type: "tool.started", data: call }),
  ],
  ["The model gets no request that a journal lacks", "twice", ({ requests }) => requests.push(requests[2])],
  ["No external effect is repeated, unallowed or lost", "twice", ({ posts }) => posts.push(posts[0])],
  ["No external effect is repeated, unallowed or lost", "lost", ({ posts }) => posts.pop()],
  [
    "No external effect is repeated, unallowed or lost",
    "denied",
    ({ event }) => (event(8).data.answer.kind = "deny"),
  ],
  ["The documents are an undisturbed run's", "other", ({ run }) => (run.documents["summary.md"] = "other")],
  [
    "A worker writes nothing to a run taken from it",
    "old reply",
    ({ event }) => (event(6).data.calls[0].id = "first"),
  ],
  [
    "A worker writes nothing to a run taken from it",
    "new reply",
    ({ requests }) => (requests[2].process = "worker-1.1"),
  ],
  [
    "A worker writes nothing to a run taken from it",
    "result",
    ({ event }) => Object.assign(event(10), { type: "run.claimed", data: {} }),
  ],
  [
    "A worker writes nothing to a run taken from it",
    "after a cancel",
    ({ event }) => (event(13).type = "run.cancelled"),
  ],
  ["Two servers migrate a new database", "failed", ({ migrations }) => migrations[0].push("did not start")],
  ["No process ends or hangs by itself", "ended", ({ misconduct }) => misconduct.push("ended")],
];

it("finds nothing in sound records, and has a doctored one for every claim", () => {
  expect(broken(soundRecords())).toEqual([]);
  const verdicts = judge(soundRecords());
  expect(new Set(DOCTORED.map(([claim]) => claim))).toEqual(new Set(verdicts.map(({ claim }) => claim)));
  expect(verdicts.filter(({ checked }) => checked === 0)).toEqual([]);
});

it.each(DOCTORED)("refutes “%s”: %s", (claim, _, doctor) => {
  const records = soundRecords();
  const [run] = records.runs;
  doctor({ ...records, run, visit: records.visits[0], event: (seq) => run.events[seq - 1] });
  expect(broken(records)).toContain(claim);
});

it.each([
  ["the database was away", { kind: "Full disk" }],
  ["its process was struck again", { kind: "kill -9 of a worker", process: "worker-1.1" }],
])("times a takeover from the fault to the next claim, unless %s", (_, fault) => {
  const records = soundRecords();
  expect(takeoverSeconds(records.faults[0], records)).toEqual([0.5]);
  records.faults.push({ ...fault, from: 3600, until: 3700, goals: [] });
  expect(takeoverSeconds(records.faults[0], records)).toEqual([]);
});
