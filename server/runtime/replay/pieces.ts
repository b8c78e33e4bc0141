// Cuts a journal into the pieces of work that the loop handed to its lanes.
import { INTERRUPTED, isProgress, type NewEvent, type RunEvent, statusAfter } from "../events";
import { pendingCall, type RunState } from "../state";

export type QuestionEvent = Extract<RunEvent, { type: `question.${string}` }>;

export interface Piece {
  kind: "call" | "step" | "turn" | "check";
  /** A step of the plan, or nothing for a model's conversation and the stop hook. */
  lane: string | undefined;
  /** The key of its tool call, if it is one. */
  call: string | null;
  /** Its own, without its questions. */
  events: RunEvent[];
  /** All that were under way meanwhile, of any lane, since lanes share their answers. */
  questions: QuestionEvent[];
  /** False if a crash, a wait, a stop or the clock came first. */
  hasEnded: boolean;
  /** Where it ended, or else where its worker's turn did. */
  lastSeq: number;
  /** What ended its worker's turn, if that was next. */
  followedBy: RunEvent | undefined;
}

export function isQuestion<Event extends NewEvent>(
  event: Event,
): event is Extract<Event, { type: `question.${string}` }> {
  return event.type.startsWith("question.");
}

/** What a replay, which takes no time, cannot come to by itself. */
export function isByClock(event: NewEvent | undefined): boolean {
  if (event?.type === "run.waiting") return event.data.for === "time";
  const error = event && "error" in event.data ? event.data.error : undefined;
  return error?.limit === "timeoutMs" || error?.code === "tool_timeout" || error?.code === INTERRUPTED;
}

/** The piece that begins with this event, if one does. `state` is that just before it. */
export function pieceAt(journal: RunEvent[], first: RunEvent, state: RunState): Piece | undefined {
  const kind = kindOf(first);
  if (!kind) return undefined;
  const call = first.type === "tool.started" ? first.data.key : null;
  const lane =
    "step" in first.data ? first.data.step : call === null ? undefined : pendingCall(state, call)?.step;
  const piece: Piece = {
    kind,
    lane,
    call,
    events: [],
    questions: [],
    hasEnded: false,
    lastSeq: first.seq,
    followedBy: undefined,
  };

  for (let seq = first.seq; !piece.hasEnded; seq += 1) {
    const event = journal[seq - 1];
    if (!event || statusAfter(event)) break;
    piece.lastSeq = seq;
    if (isQuestion(event)) piece.questions.push(event);
    else if (event === first || belongsTo(piece, event)) {
      const gaveUpForTime =
        event.type === "model.failed" && event.data.retryInMs === null && isByClock(journal[seq]);
      if (isByClock(event) || gaveUpForTime) break;
      piece.events.push(event);
      piece.hasEnded = ENDS.has(event.type);
    }
  }
  const next = journal[piece.lastSeq];
  if (next?.type === "run.succeeded") piece.events.push(next);
  else if (next && statusAfter(next)) piece.followedBy = next;
  return piece;
}

const ENDS = new Set<RunEvent["type"]>([
  "tool.finished",
  "tool.failed",
  "step.planned",
  "step.failed",
  "model.finished",
  "model.failed",
  "memory.summarised",
  "check.finished",
]);

function kindOf(event: RunEvent): Piece["kind"] | undefined {
  switch (event.type) {
    case "tool.started":
      return "call";
    case "step.planned":
    case "step.failed":
      return "step";
    case "check.started":
      return "check";
    case "question.started":
      return event.data.call === null ? "turn" : undefined;
    case "todos.updated":
    case "model.reminded":
    case "model.started":
    case "memory.summarised":
      return "turn";
    default:
      return undefined;
  }
}

/** Only steps run side by side, so all that names no other call or step is this piece's. */
function belongsTo({ call, lane }: Piece, event: RunEvent): boolean {
  if (isProgress(event)) return false;
  return "key" in event.data ? event.data.key === call : lane === undefined;
}
