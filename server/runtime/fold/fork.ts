import type { EventData, RunBrief, RunModel } from "../events";
import { idOf, type RunState, remember } from "../state";

const NEW_TASK =
  "Your goal or your instructions have changed since you said that you were done. Read them again, and change the documents where they no longer fit.";

/** Sets the copied work to go on under another brief. What had ended stands; what was under way starts anew. */
export function applyFork(state: RunState, { runId, brief }: EventData<"run.forked">): void {
  const earlier = state.brief;
  state.brief = brief;
  for (const note of brief.notes) state.notes.add(note);
  dropWorkUnderWay(state);
  leaveEarlierModels(state, earlier);

  const last = state.history.at(-1);
  const saidDone = last?.kind === "reply" && last.calls.length === 0 && !last.cutOff;
  if (saidDone && taskOf(brief) !== taskOf(earlier)) remember(state, { kind: "reminder", text: NEW_TASK });

  const toMake = [...state.pendingCalls, ...[...state.steps.values()].flatMap((step) => step.unfinished)];
  const proposedIn = new Map(
    toMake.map(({ key, firstKey = key }) => [firstKey, state.fork?.proposedIn.get(firstKey) ?? runId]),
  );
  state.fork = { runId, atSeq: state.seq, reused: { ...state.metrics }, proposedIn };
}

function taskOf({ goal, input, prompt }: RunBrief): string {
  return JSON.stringify([goal, input, prompt.filter(({ origin }) => origin.startsWith("skill:"))]);
}

/**
 * It is neither counted nor charged. An `external` call loses its approval, and no longer counts as started,
 * so that even an idempotent one is put to a person.
 */
function dropWorkUnderWay(state: RunState): void {
  const { metrics, openRequests, toolsInDoubt } = state;
  metrics.modelCalls -= openRequests.size;
  openRequests.clear();
  state.pendingCalls = state.pendingCalls.map(({ started, answer, children: _theirs, ...call }) => {
    if (started) {
      metrics.toolCalls -= 1;
      toolsInDoubt.add(call.tool);
    }
    return { ...call, answer: answer?.kind === "allow" ? undefined : answer };
  });
}

/** Good answers stand. Another model gets its own chance at the rest, and none of the first one's private data. */
function leaveEarlierModels(state: RunState, earlier: RunBrief): void {
  const { model, cheapModel } = state.brief;
  state.lastInputTokens = null;
  if (!isSame(cheapModel, earlier.cheapModel)) state.cheapModelSetAside = false;
  if (!isSame(model, earlier.model))
    state.history = state.history.map((entry) =>
      entry.kind === "reply" ? { ...entry, replay: undefined } : entry,
    );
  for (const [key, reply] of state.replies) {
    const isUsable = "text" in reply && !reply.cutOff && !reply.rejected;
    const { request } = reply;
    if (!isUsable && request && !isSame(request.model, request.cheap ? cheapModel : model))
      state.replies.delete(key);
  }
}

function isSame(one: RunModel | null, other: RunModel | null): boolean {
  return one && other ? idOf(one) === idOf(other) && one.hostname === other.hostname : one === other;
}
