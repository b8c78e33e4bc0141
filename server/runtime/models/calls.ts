import { setTimeout as sleep } from "node:timers/promises";
import { estimateTokens } from "../contract";
import type { EventData, Failure, NewEvent, RunModel, Tokens, Usage } from "../events";
import { Pause, RunFailure } from "../failure";
import type { Journal } from "../journal";
import { left } from "../limits";
import { costOf } from "../metrics";
import { ModelError, type ModelProvider, type ModelReply, type ModelRequest, OUTPUT_LIMIT } from "../ports";
import { retryAfter } from "./retries";

/** A longer wait is not worth holding a worker for. */
const LONG_WAIT_MS = 10_000;
/** A cap above a model's own is refused, and no model in use has a lower one than this. */
const SAFE_OUTPUT_CAP = 4096;

export interface Attempt {
  /** Under which the state counts its failures. */
  key: string;
  model: RunModel;
  request: Omit<ModelRequest, "model" | "maxOutputTokens">;
  inputTokens: number;
  /** With less room than this for the reply, nothing is sent. */
  leastOutputTokens: number;
  signal: AbortSignal;
  /** Whether to try again although the endpoint's error says that the same request will never pass. */
  canMend?(error: ModelError): boolean;
  started(maxOutputTokens: number | undefined): NewEvent;
  finished(reply: ModelReply, usage: Usage): Promise<NewEvent>;
  failed(data: Omit<EventData<"model.failed">, "turn">): NewEvent;
}

export type Outcome =
  | { kind: "replied"; reply: ModelReply }
  | { kind: "retry" }
  | { kind: "no_room"; limit: "maxTokens" | "maxCost" }
  | { kind: "gave_up"; failure: Failure };

/** The most that a request in flight can spend. */
interface Held {
  tokens: number;
  cost: number;
  done: Promise<unknown>;
}

/** The one way from a run to a model, for turns and single calls alike. Together they keep within its limits. */
export class ModelCalls {
  private readonly inFlight = new Set<Held>();

  constructor(
    private readonly journal: Journal,
    private readonly providers: ReadonlyMap<string, ModelProvider>,
  ) {}

  /** Its start is committed; its end is only added. Once the signal aborts, it adds nothing. */
  async attempt(attempt: Attempt): Promise<Outcome> {
    const { model, inputTokens, signal } = attempt;
    const cap = model.maxOutputTokens ?? SAFE_OUTPUT_CAP;
    for (;;) {
      await this.backOff(signal);
      const { limit, outputTokens } = this.room(model, inputTokens);
      // What others hold may not all be spent.
      if (outputTokens < cap && this.inFlight.size > 0) await Promise.race(this.others());
      else if (outputTokens < Math.min(cap, attempt.leastOutputTokens)) return { kind: "no_room", limit };
      else {
        const granted = Math.min(cap, outputTokens);
        const sending = this.send(attempt, granted < cap ? granted : model.maxOutputTokens);
        const held: Held = {
          tokens: inputTokens + granted,
          cost: model.prices ? costOf({ inputTokens, outputTokens: granted }, model.prices) : 0,
          done: sending.catch(() => {}).then(() => this.inFlight.delete(held)),
        };
        this.inFlight.add(held);
        await held.done;
        const outcome = await sending;
        const wasOurCap =
          granted < cap && outcome.kind === "gave_up" && outcome.failure.code === OUTPUT_LIMIT;
        return wasOurCap ? { kind: "no_room", limit } : outcome;
      }
    }
  }

  private others(): Promise<unknown>[] {
    return [...this.inFlight].map(({ done }) => done);
  }

  private async backOff(signal: AbortSignal): Promise<void> {
    const { state } = this.journal;
    while (state.notBefore > Date.now()) {
      await this.journal.commit();
      if (state.notBefore - Date.now() > LONG_WAIT_MS) {
        await Promise.all(this.others());
        throw new Pause({ for: "time", until: new Date(state.notBefore).toISOString() });
      }
      await sleep(Math.max(0, state.notBefore - Date.now()), undefined, { signal });
    }
  }

  /** How long a reply the limits leave room for, and which of them is the tighter. */
  private room({ prices }: RunModel, inputTokens: number) {
    let { maxTokens, maxCost } = left(this.journal.state);
    for (const { tokens, cost } of this.inFlight) [maxTokens, maxCost] = [maxTokens - tokens, maxCost - cost];
    const byTokens = maxTokens - inputTokens;
    const byCost = prices
      ? Math.floor((maxCost - costOf({ inputTokens }, prices)) / costOf({ outputTokens: 1 }, prices))
      : byTokens;
    return byCost < byTokens
      ? { limit: "maxCost" as const, outputTokens: byCost }
      : { limit: "maxTokens" as const, outputTokens: byTokens };
  }

  private async send(attempt: Attempt, maxOutputTokens: number | undefined): Promise<Outcome> {
    const { journal } = this;
    const { key, model, signal } = attempt;
    const provider = this.providerOf(model);
    await journal.record(attempt.started(maxOutputTokens), signal);
    try {
      const reply = await provider.complete(
        { ...attempt.request, model: model.name, maxOutputTokens },
        signal,
      );
      const event = await attempt.finished(
        reply,
        usageOf(reply.usage, model) ?? estimatedUsage(attempt, reply),
      );
      signal.throwIfAborted();
      journal.add(event);
      return { kind: "replied", reply };
    } catch (thrown) {
      signal.throwIfAborted();
      if (!(thrown instanceof ModelError)) throw thrown;
      const { code, message } = thrown;
      const mendable = attempt.canMend?.(thrown) ? new ModelError(code, message, { afterMs: 0 }) : thrown;
      const retry = retryAfter(mendable, journal.state.requestFailures.get(key) ?? 0, journal.state);
      const usage = usageOf(thrown.usage, model);
      journal.add(attempt.failed({ error: { code, message }, retryInMs: retry.retryInMs, usage }));
      return retry.retryInMs === null ? { kind: "gave_up", failure: retry.failure } : { kind: "retry" };
    }
  }

  private providerOf({ provider: name, hostname }: RunModel): ModelProvider {
    const provider = this.providers.get(name);
    if (provider?.hostname === hostname) return provider;
    throw new RunFailure({
      code: "model_not_configured",
      message: `This run began with the provider "${name}" at ${hostname}, which is not configured now. Restore it and resume, or start a new run.`,
    });
  }
}

function usageOf(tokens: Tokens | null, { prices }: RunModel): Usage | undefined {
  return tokens ? { ...tokens, cost: prices ? costOf(tokens, prices) : null, estimated: false } : undefined;
}

/** An endpoint that reports no usage must not escape the limits. */
function estimatedUsage({ inputTokens, model }: Attempt, { text, calls }: ModelReply): Usage {
  const outputTokens = estimateTokens(text + calls.map((call) => call.tool + call.arguments).join(""));
  const tokens = { inputTokens, cachedTokens: 0, outputTokens, reasoningTokens: 0 };
  return { ...tokens, cost: model.prices ? costOf(tokens, model.prices) : null, estimated: true };
}
