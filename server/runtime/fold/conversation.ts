import type { EventData, RunEvent } from "../events";
import { addSpending } from "../metrics";
import { CONTEXT_FULL } from "../ports";
import { type RunState, remember } from "../state";

/** The key under which the failures of the model's next turn are counted. */
export const NEXT_TURN = "turn";

/** Requests to a model, and what it is told. */
export function applyToConversation(state: RunState, event: RunEvent, at: number): void {
  switch (event.type) {
    case "model.started":
    case "question.started":
      state.metrics.modelCalls += 1;
      break;
    case "model.failed":
      failRequest(state, NEXT_TURN, event.data, at);
      if (event.data.error.code === CONTEXT_FULL) state.overflow ??= "unhandled";
      break;
    case "question.failed":
      failRequest(state, event.data.key, event.data, at);
      if (event.data.retryInMs === null) state.replies.set(event.data.key, event.data.error);
      break;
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
      const { key, text, cutOff } = event.data;
      finishRequest(state, key, event.data);
      state.replies.set(key, { text, cutOff });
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

function finishRequest(
  state: RunState,
  key: string,
  { usage, notes = [] }: Pick<EventData<"model.finished">, "usage" | "notes">,
): void {
  addSpending(state.metrics, usage);
  state.requestFailures.delete(key);
  for (const note of notes) state.notes.add(note);
}

function failRequest(
  state: RunState,
  key: string,
  { usage, retryInMs }: Pick<EventData<"model.failed">, "usage" | "retryInMs">,
  at: number,
): void {
  if (usage) addSpending(state.metrics, usage);
  if (retryInMs === null) return;
  state.metrics.retries += 1;
  state.requestFailures.set(key, (state.requestFailures.get(key) ?? 0) + 1);
  state.notBefore = Math.max(state.notBefore, at + retryInMs);
}
