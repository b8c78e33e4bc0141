import { expect, test } from "vitest";
import { buildTimeline } from "./build-timeline";

const created = ["run.created", { planner: "workflow", plan: [{ id: "read", title: "Read the file" }] }];
const claimed = ["run.claimed", { worker: "w" }];
const error = { code: "x", message: "It broke." };
const call = (key: string) => ({ key, tool: "read", arguments: `{"of":"${key}"}` });
const started = (key: string) => ["tool.started", { key, tool: "read" }];
const finished = (key: string) => ["tool.finished", { key, tool: "read", output: "", files: [], notes: [] }];
const replied = (turn: number, calls: unknown[]) => [
  "model.finished",
  { turn, text: "", calls, cutOff: false, usage: { inputTokens: 1000, outputTokens: 5 } },
];

/** Event N happens at N seconds. */
function timelineOf(...entries: any[]) {
  const events = entries.map(([type, data], index) => ({
    type,
    data,
    seq: index + 1,
    at: new Date((index + 1) * 1000).toISOString(),
  }));
  const spans = buildTimeline(events);
  const placed = spans.flatMap((span) => span.events).toSorted((a, b) => a.seq - b.seq);
  expect(placed).toEqual(events);
  return spans;
}

test("calls that end out of order are matched by key, and their step ends with the last", () => {
  const spans = timelineOf(
    created,
    claimed,
    ["step.planned", { step: "read", calls: [call("a"), call("b")] }],
    started("a"),
    started("b"),
    finished("b"),
    finished("a"),
  );
  expect(spans.slice(2)).toMatchObject([
    { title: "Read the file", status: "done", start: 3000, end: 7000, depth: 0 },
    { call: call("a"), status: "done", start: 4000, end: 7000, depth: 1 },
    { call: call("b"), status: "done", start: 5000, end: 6000, depth: 1 },
  ]);
});

test("each attempt at a model turn has its own span", () => {
  const turn = ["model.started", { turn: 1 }];
  const spans = timelineOf(
    created,
    claimed,
    turn,
    ["model.failed", { turn: 1, error, retryInMs: 2000 }],
    turn,
    replied(1, []),
  );
  expect(spans.slice(2)).toMatchObject([
    { title: "Model turn 1", status: "failed", summary: "Retry in 2 s. It broke." },
    { title: "Model turn 1, attempt 2", status: "done", summary: "says it is done · 1,005 tokens" },
  ]);
});

test("a claim with no release shows a crash, and the call that it cut short", () => {
  const step = ["step.planned", { step: "read", calls: [call("a")] }];
  expect(timelineOf(created, claimed, step, started("a"), claimed, started("a")).slice(2)).toMatchObject([
    { title: "Read the file", status: "running", end: null },
    { title: "read", status: "interrupted", end: 5000 },
    { title: "Restarted after a crash" },
    { title: "read, attempt 2", status: "running", end: null },
  ]);
  expect(timelineOf(created, claimed, ["run.released", {}], claimed).at(-1)?.title).toBe("Resumed");
});

test("a call refused before it started still shows its arguments", () => {
  const spans = timelineOf(created, claimed, ["model.started", { turn: 1 }], replied(1, [call("a")]), [
    "tool.failed",
    { key: "a", tool: "read", error },
  ]);
  expect(spans.at(-1)).toMatchObject({
    kind: "tool",
    status: "failed",
    summary: "It broke.",
    call: call("a"),
  });
});

test("nothing is left running once the run has ended", () => {
  const step = ["step.planned", { step: "read", calls: [call("a")] }];
  const spans = timelineOf(created, claimed, step, started("a"), ["run.cancelled", { by: "Owner" }]);
  expect(spans.slice(2).map(({ status, end }) => [status, end])).toEqual(Array(3).fill(["cancelled", 5000]));
});

test("a tool's progress stays on its line, and its questions go beneath it, each try by itself", () => {
  const asked = (key: string) => ["question.started", { key, call: "a", instructions: "", material: "" }];
  const usage = { inputTokens: 1200, outputTokens: 34 };
  const spans = timelineOf(
    created,
    claimed,
    ["step.planned", { step: "read", calls: [call("a")] }],
    started("a"),
    ["tool.progress", { key: "a", doing: "Sampling", done: null }],
    asked("q"),
    asked("r"),
    ["question.failed", { key: "q", error, retryInMs: 2000 }],
    asked("q"),
    ["tool.progress", { key: "a", doing: "Labelling", done: 0.5 }],
    ["question.finished", { key: "q", text: "{}", cutOff: false, usage }],
    ["tool.failed", { key: "a", tool: "read", error }],
  );
  expect(spans.slice(3)).toMatchObject([
    { title: "read", depth: 1, status: "failed", progress: { doing: "Labelling", done: 0.5 } },
    { title: "Model call 1", depth: 2, status: "failed", summary: "Retry in 2 s. It broke." },
    { title: "Model call 2", status: "interrupted", end: 12_000 },
    { title: "Model call 1, attempt 2", status: "done", summary: "1,234 tokens" },
  ]);
});
