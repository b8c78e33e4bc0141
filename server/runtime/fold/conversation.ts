import { type EventData, type RunEvent, totalTokens } from "../events";
import { outputCapOf } from "../limits";
import { addSpending } from "../metrics";
import { CONTEXT_FULL, OUTPUT_LIMIT } from "../ports";
import { idOf, keepIfLong, type OpenRequest, type RunState, remember } from "../state";

/** The key under which the failures of the model's next turn are counted. */
export const NEXT_TURN = "turn";

/** Requests to a model, and what it is told. */
export function applyToConversation(state: RunState, event: RunEvent, at: number): void {
  switch (event.type) {
    case "run.resumed":
    case "run.forked":
      if (event.type === "run.resumed") state.brief = { ...state.brief, ...event.data.settings };
      for (const entry of state.history)
        if (entry.kind === "result") keepIfLong(state, entry.key, entry.output);
      forgetOutgrownReplies(state);
      state.ending = null;
      break;
    case "model.started":
      startRequest(state, NEXT_TURN, event.data);
      break;
    case "question.started":
      startRequest(state, event.data.key, event.data);
      break;
    case "model.failed":
      failRequest(state, NEXT_TURN, event.data, at);
      if (event.data.error.code === CONTEXT_FULL) state.overflow ??= "unhandled";
      break;
    case "question.failed": {
      const { key, error, retryInMs, usage, setAside, endsRun = null } = event.data;
      state.ending ??= endsRun;
      const request = failRequest(state, key, event.data, at);
      if (retryInMs === null)
        state.replies.set(key, { ...error, tokens: usage ? totalTokens(usage) : 0, request });
      if (!setAside || state.cheapModelSetAside) break;
      state.cheapModelSetAside = true;
      state.notes.add(setAside);
      break;
    }
    case "model.finished": {
      const { calls, usage } = event.data;
      finishRequest(state, NEXT_TURN, event.data);
      state.metrics.iterations += 1;
      state.overflow = null;
      state.lastInputTokens = usage.estimated ? null : usage.inputTokens + usage.cachedTokens;
      state.pendingCalls.push(...calls.map((call) => ({ ...call })));
      remember(state, { kind: "reply", ...event.data });
      break;
    }
    case "question.finished": {
      const { key, text, cutOff, usage, rejected } = event.data;
      const request = finishRequest(state, key, event.data);
      state.replies.set(key, {
        text,
        cutOff,
        tokens: totalTokens(usage),
        request,
        rejected: rejected !== undefined,
      });
      state.crashes = 0;
      break;
    }
    case "model.reminded":
      remember(state, { kind: "reminder", text: event.data.text });
      break;
    case "memory.summarised":
      state.summary = event.data.summary;
      state.history.splice(0, event.data.entries);
      state.lastInputTokens = null;
      state.overflow &&= "summarised";
      break;
    case "check.finished":
      if (event.data.total === 0) break;
      state.metrics.failedChecks += 1;
      state.repairs += 1;
      remember(state, { kind: "findings", ...event.data });
      break;
  }
}

function startRequest(
  { brief, metrics, openRequests }: RunState,
  key: string,
  {
    cheap,
    inputTokens,
    maxOutputTokens,
  }: Pick<EventData<"question.started">, "cheap" | "inputTokens" | "maxOutputTokens">,
): void {
  metrics.modelCalls += 1;
  const model = cheap ? brief.cheapModel : brief.model;
  if (model) openRequests.set(key, { model, cheap: Boolean(cheap), inputTokens, maxOutputTokens });
}

function endRequest({ openRequests }: RunState, key: string): OpenRequest | undefined {
  const request = openRequests.get(key);
  openRequests.delete(key);
  return request;
}

function finishRequest(
  state: RunState,
  key: string,
  { usage, notes = [] }: Pick<EventData<"model.finished">, "usage" | "notes">,
): OpenRequest | undefined {
  addSpending(state.metrics, usage);
  state.requestFailures.delete(key);
  for (const note of notes) state.notes.add(note);
  return endRequest(state, key);
}

function failRequest(
  state: RunState,
  key: string,
  { usage, retryInMs, retryAfterMs }: Omit<EventData<"model.failed">, "turn">,
  at: number,
): OpenRequest | undefined {
  const request = endRequest(state, key);
  if (usage) addSpending(state.metrics, usage);
  if (retryInMs !== null) {
    state.metrics.retries += 1;
    state.requestFailures.set(key, (state.requestFailures.get(key) ?? 0) + 1);
  }
  const waitMs = retryInMs ?? retryAfterMs;
  if (request && waitMs) {
    const id = idOf(request.model);
    state.notBefore.set(id, Math.max(state.notBefore.get(id) ?? 0, at + waitMs));
  }
  return request;
}

/**
 * A call that was too long is made again if it would now have more room. Any other reply stands, since
 * a tool's later questions follow from it.
 */
function forgetOutgrownReplies({ replies, brief }: RunState): void {
  for (const [key, { request, ...reply }] of replies) {
    const model = request?.cheap ? brief.cheapModel : brief.model;
    if (!request || !model) continue;
    const code = "code" in reply ? reply.code : reply.cutOff && OUTPUT_LIMIT;
    const hasMoreRoom =
      (code === OUTPUT_LIMIT &&
        (request.maxOutputTokens ?? outputCapOf(request.model)) < outputCapOf(model)) ||
      (code === CONTEXT_FULL && request.model.contextTokens !== model.contextTokens);
    if (hasMoreRoom) replies.delete(key);
  }
}
