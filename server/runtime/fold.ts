import type {
  BlobRef,
  EventData,
  Failure,
  Payload,
  RunBrief,
  RunEvent,
  RunStatus,
  Todo,
  ToolCall,
} from "./events";
import type { EventLog } from "./ports";
import type { Metrics } from "./progress";

export type HistoryEntry =
  | { kind: "reply"; text: Payload; calls: ToolCall[]; cutOff: boolean; inputTokens: number }
  | { kind: "result"; key: string; output: Payload }
  | { kind: "error"; key: string; error: Failure }
  | ({ kind: "findings" } & EventData<"check.finished">);

/** Everything that is known of a run. It is derived from the journal and stored nowhere. */
export interface RunState {
  brief: RunBrief;
  seq: number;
  lastEventAt: number;
  status: RunStatus;
  history: HistoryEntry[];
  /** Proposed calls that have no result yet, in order. */
  pendingCalls: ToolCall[];
  /** The pending call that has started, and so has been counted, even if a crash makes it run again. */
  startedCall: string | null;
  plannedSteps: Set<string>;
  succeededTools: Set<string>;
  files: Map<string, BlobRef>;
  /** The model's replies to tools' questions, or why it gave none, by key. */
  answers: Map<string, { text: Payload; cutOff: boolean } | Failure>;
  notes: Set<string>;
  todos: Todo[];
  /** Set while the current model turn is waiting to be tried again. */
  backoff: { failures: number; until: number } | null;
  /** The last to claim it. */
  worker: string | null;
  /** Workers that have died since the run last got anything done. */
  crashes: number;
  metrics: Metrics;
}

const STATUS_AFTER: Partial<Record<RunEvent["type"], RunStatus>> = {
  "run.created": "queued",
  "run.claimed": "running",
  "run.released": "queued",
  "run.succeeded": "succeeded",
  "run.failed": "failed",
  "run.timed_out": "timed_out",
  "run.cancelled": "cancelled",
};

/** The status that an event puts its run in, if it changes it. */
export function statusAfter(event: Pick<RunEvent, "type">): RunStatus | undefined {
  return STATUS_AFTER[event.type];
}

/** Folds events into `state`, in place, or into a new state. Those it already holds are passed over. */
export function fold(events: RunEvent[], state: RunState = initialState(events[0])): RunState {
  for (const event of events) {
    if (event.seq <= state.seq) continue;
    const at = Date.parse(event.at);
    if (state.status === "running" && event.type !== "run.claimed") {
      state.metrics.durationMs += Math.max(0, at - state.lastEventAt);
    }
    apply(state, event, at);
    state.status = statusAfter(event) ?? state.status;
    state.seq = event.seq;
    state.lastEventAt = at;
  }
  return state;
}

/** Reads a run's state from its journal, or brings a known one up to date. */
export async function readState(log: EventLog, runId: string, known?: RunState): Promise<RunState> {
  let state = known;
  for await (const page of log.pages(runId, state?.seq ?? 0)) state = fold(page, state);
  if (!state) throw new Error(`Run ${runId} has no journal.`);
  return state;
}

function initialState(first: RunEvent | undefined): RunState {
  if (first?.type !== "run.created") throw new Error("A journal must open with run.created.");
  return {
    brief: first.data,
    seq: 0,
    lastEventAt: 0,
    status: "queued",
    history: [],
    pendingCalls: [],
    startedCall: null,
    plannedSteps: new Set(),
    succeededTools: new Set(),
    files: new Map(),
    answers: new Map(),
    notes: new Set(),
    todos: [],
    backoff: null,
    worker: null,
    crashes: 0,
    metrics: {
      modelCalls: 0,
      iterations: 0,
      retries: 0,
      toolCalls: 0,
      toolFailures: 0,
      failedChecks: 0,
      inputTokens: 0,
      outputTokens: 0,
      durationMs: 0,
    },
  };
}

function apply(state: RunState, event: RunEvent, at: number): void {
  const { metrics } = state;
  switch (event.type) {
    case "run.claimed":
      // A worker that claims its own run again has not died: the database failed it.
      if (state.status === "running" && event.data.worker !== state.worker) state.crashes += 1;
      state.worker = event.data.worker;
      break;
    case "step.planned":
      state.plannedSteps.add(event.data.step);
      state.pendingCalls.push(...event.data.calls);
      break;
    case "model.started":
    case "question.started":
      metrics.modelCalls += 1;
      break;
    case "model.failed":
      if (event.data.retryInMs === null) break;
      metrics.retries += 1;
      state.backoff = { failures: (state.backoff?.failures ?? 0) + 1, until: at + event.data.retryInMs };
      break;
    case "model.finished": {
      const { text, calls, cutOff, usage } = event.data;
      metrics.iterations += 1;
      metrics.inputTokens += usage.inputTokens;
      metrics.outputTokens += usage.outputTokens;
      state.backoff = null;
      state.pendingCalls.push(...calls);
      remember(state, { kind: "reply", text, calls, cutOff, inputTokens: usage.inputTokens });
      break;
    }
    case "question.failed":
      if (event.data.retryInMs === null) state.answers.set(event.data.key, event.data.error);
      else metrics.retries += 1;
      break;
    case "question.finished": {
      const { key, text, cutOff, usage } = event.data;
      metrics.inputTokens += usage.inputTokens;
      metrics.outputTokens += usage.outputTokens;
      state.answers.set(key, { text, cutOff });
      state.crashes = 0;
      break;
    }
    case "tool.started":
      if (state.startedCall !== event.data.key) metrics.toolCalls += 1;
      state.startedCall = event.data.key;
      break;
    case "tool.finished": {
      const { key, tool, output, files, notes } = event.data;
      state.succeededTools.add(tool);
      for (const { path, ...blob } of files) state.files.set(path, blob);
      for (const note of notes) state.notes.add(note);
      settleCall(state, { kind: "result", key, output });
      break;
    }
    case "tool.failed":
      metrics.toolFailures += 1;
      settleCall(state, { kind: "error", key: event.data.key, error: event.data.error });
      break;
    case "todos.updated":
      state.todos = event.data.todos;
      break;
    case "check.finished":
      if (event.data.total === 0) break;
      metrics.failedChecks += 1;
      remember(state, { kind: "findings", ...event.data });
      break;
  }
}

function settleCall(state: RunState, outcome: HistoryEntry & { key: string }): void {
  state.pendingCalls = state.pendingCalls.filter((call) => call.key !== outcome.key);
  state.startedCall = null;
  remember(state, outcome);
}

function remember(state: RunState, entry: HistoryEntry): void {
  state.history.push(entry);
  state.crashes = 0;
}
