import { LRUCache } from "lru-cache";
import {
  ModelError,
  type ModelProvider,
  type ModelReply,
  type ModelRequest,
  type OnOutput,
} from "../runtime/ports";
import { chatReply } from "./chat-reply";
import { chatRequest } from "./chat-request";
import { type Dialect, dialectFor, downgrade, type Wire } from "./dialect";
import { type Endpoint, howToSetKey, lacksKey } from "./endpoint";
import { classifyError } from "./errors";
import { BadReply, Fault } from "./fault";
import { post } from "./http";
import { withoutMarkup } from "./markup";
import { lowerCap } from "./output-cap";
import { PROFILES } from "./profiles";
import { eventsOf } from "./reply-events";
import { responsesReply, responsesRequest } from "./responses";
import { requireWholePrompt } from "./truncation";

const WIRES: Record<Endpoint["api"], Wire> = {
  chat: { request: chatRequest, reply: chatReply },
  responses: { request: responsesRequest, reply: responsesReply },
};

/** With only an address and a key: Chat Completions, with OpenAI's meanings of errors. */
export function openAiCompatible(
  given: Pick<Endpoint, "baseUrl" | "apiKey"> & Partial<Endpoint>,
): ModelProvider {
  const { profile = "compatible", api = PROFILES[profile].api, models = new Map() } = given;
  const endpoint: Endpoint = { keyVariable: undefined, section: null, ...given, profile, api, models };
  /** What the endpoint accepted in the end, for each kind of request that it first refused. */
  const learnt = new LRUCache<string, Dialect>({ max: 200 });
  /** The longest reply that each model turned out to have. */
  const ceilings = new LRUCache<string, number>({ max: 200 });

  /** A refusal of an optional field or of the cap costs nothing, so putting the request another way is no retry. */
  async function negotiate(
    asked: ModelRequest,
    signal: AbortSignal,
    onOutput: OnOutput,
  ): Promise<ModelReply> {
    const { model } = asked;
    const kind = JSON.stringify([model, asked.tools.length > 0, asked.answerSchema]);
    const first = learnt.get(kind) ?? dialectFor(endpoint, model);
    let ceiling = ceilings.get(model);
    let cap = asked.maxOutputTokens && Math.min(asked.maxOutputTokens, ceiling ?? asked.maxOutputTokens);
    for (let dialect = first; ; ) {
      const request = { ...asked, maxOutputTokens: cap };
      try {
        const text = post(endpoint, WIRES[api].request(request, dialect), signal);
        const reply = await WIRES[api].reply(eventsOf(text, onOutput));
        if (dialect !== first) learnt.set(kind, dialect);
        if (ceiling) ceilings.set(model, ceiling);
        return dialect.notes.length > 0 ? { ...reply, notes: [...new Set(dialect.notes)] } : reply;
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        const isRefusal = error.status === 400 || error.status === 422;
        const plainer = isRefusal && downgrade(dialect, error.words, { endpoint, request });
        const lower = cap && lowerCap(error, cap);
        if (plainer) dialect = plainer;
        else if (lower) [cap, ceiling] = [lower.cap, lower.lasting ? lower.cap : ceiling];
        else throw error;
      }
    }
  }

  return {
    hostname: new URL(endpoint.baseUrl).hostname,
    async complete(request, signal, onOutput = () => {}) {
      if (lacksKey(endpoint))
        throw new ModelError("model_key_missing", `There is no key. ${howToSetKey(endpoint)}`, null);
      try {
        const { leaksMarkup, truncatesSilently } = PROFILES[profile];
        const received = await negotiate(request, signal, onOutput);
        const reply = leaksMarkup ? withoutMarkup(received, request) : received;
        if (truncatesSilently) requireWholePrompt(request, reply);
        if (reply.cutOff && !reply.text.trim() && reply.calls.length === 0)
          throw new BadReply("no_output", "", reply.usage);
        return reply;
      } catch (error) {
        signal.throwIfAborted();
        throw classifyError(error, endpoint, request);
      }
    },
  };
}
