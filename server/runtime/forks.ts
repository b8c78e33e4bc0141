// What a fork needs to know of the run that it is made from.
import type { RunBrief, Wait } from "./events";
import { fold } from "./fold";
import { actionOf } from "./fold/calls";
import { sha256 } from "./hash";
import { blobsIn } from "./payloads";
import type { EventLog } from "./ports";
import { type PendingCall, pendingCall, type RunState } from "./state";

type CallElsewhere = NonNullable<RunBrief["callsElsewhere"]>[number];

/** The state after a run's first `atSeq` events, the hashes of the blobs that they refer to, and where their last turn began. */
export async function readPrefix(log: EventLog, runId: string, atSeq: number) {
  let state: RunState | undefined;
  let lastTurnSeq: number | null = null;
  const blobs = new Set<string>();
  for await (const page of log.pages(runId, 0)) {
    const kept = page.filter(({ seq }) => seq <= atSeq);
    state = fold(kept, state);
    for (const hash of kept.flatMap(blobsIn)) blobs.add(hash);
    lastTurnSeq = kept.findLast(({ type }) => type === "model.started")?.seq ?? lastTurnSeq;
    if (state.seq === atSeq) return { state, blobs, lastTurnSeq };
  }
  throw new Error(`Run ${runId} has no event ${atSeq}.`);
}

/** The `external` calls that a run has made since `forkPoint`, or may yet make, and those that it was told of. */
export async function callsAfter(
  log: EventLog,
  runId: string,
  forkPoint: RunState,
): Promise<CallElsewhere[]> {
  const { grants } = forkPoint.brief;
  if (grants.length === 0) return [];
  const state = structuredClone(forkPoint);
  const calls = new Map<string, CallElsewhere>();
  const note = (call: PendingCall, seq: number, outcome: CallElsewhere["outcome"]) =>
    calls.set(call.key, { runId, seq, outcome, tool: call.tool, action: sha256(actionOf(call)) });
  const startedTwice = new Set<string>();
  for await (const page of log.pages(runId, state.seq)) {
    for (const event of page) {
      const { type, data, seq } = event;
      const call = "tool" in data && grants.includes(data.tool) && pendingCall(state, data.key);
      if (call && type === "tool.started" && call.started) startedTwice.add(call.key);
      if (call && type === "tool.started") note(call, seq, "in_doubt");
      if (call && type === "tool.finished") note(call, seq, "made");
      if (call && type === "tool.failed") {
        if (data.inDoubt || startedTwice.has(call.key)) note(call, seq, "in_doubt");
        else calls.delete(call.key);
      }
      fold([event], state);
    }
  }
  for (const call of state.status === "cancelled" ? [] : state.pendingCalls)
    if (grants.includes(call.tool) && !calls.has(call.key))
      note(call, state.seq, call.started ? "in_doubt" : "pending");
  return [...calls.values(), ...(state.brief.callsElsewhere ?? [])];
}

const MOST_TELLING_FIRST: CallElsewhere["outcome"][] = ["made", "in_doubt", "pending"];

/** Tells whoever must approve a fork's call what the original did with that tool. */
export function withOriginal(wait: Wait, state: RunState): Wait {
  const call = wait.for === "approval" && pendingCall(state, wait.key);
  if (!call) return wait;
  const own = sha256(actionOf(call));
  const [inOriginal] = (state.brief.callsElsewhere ?? [])
    .flatMap(({ tool, action, ...other }) =>
      tool === call.tool ? { ...other, sameArguments: action === own } : [],
    )
    .sort(
      (a, b) =>
        Number(b.sameArguments) - Number(a.sameArguments) ||
        MOST_TELLING_FIRST.indexOf(a.outcome) - MOST_TELLING_FIRST.indexOf(b.outcome),
    );
  return inOriginal ? { ...wait, inOriginal } : wait;
}
