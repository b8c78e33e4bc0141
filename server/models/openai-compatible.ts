import { LRUCache } from "lru-cache";
import { ModelError, type ModelProvider, type ModelReply, type ModelRequest } from "../runtime/ports";
import { chatReply } from "./chat-reply";
import { chatRequest } from "./chat-request";
import { type Dialect, dialectFor, downgrade, type Wire } from "./dialect";
import { type Endpoint, howToSetKey, lacksKey } from "./endpoint";
import { classifyError } from "./errors";
import { BadReply, Fault } from "./fault";
import { withoutMarkup } from "./markup";
import { PROFILES } from "./profiles";
import { responsesReply, responsesRequest } from "./responses";
import { exchange } from "./transport";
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

  /** A refusal of an optional field costs nothing, so putting the request another way is no retry. */
  async function negotiate(request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
    const kind = JSON.stringify([request.model, request.tools.length > 0, request.answerSchema]);
    const first = learnt.get(kind) ?? dialectFor(endpoint, request.model);
    for (let dialect = first; ; ) {
      try {
        const reply = await WIRES[api].reply(
          exchange(endpoint, WIRES[api].request(request, dialect), signal),
        );
        if (dialect !== first) learnt.set(kind, dialect);
        return dialect.notes.length > 0 ? { ...reply, notes: [...new Set(dialect.notes)] } : reply;
      } catch (error) {
        const isRefusal = error instanceof Fault && (error.status === 400 || error.status === 422);
        const plainer = isRefusal && downgrade(dialect, error.words, { endpoint, request });
        if (!plainer) throw error;
        dialect = plainer;
      }
    }
  }

  return {
    hostname: new URL(endpoint.baseUrl).hostname,
    async complete(request, signal) {
      if (lacksKey(endpoint))
        throw new ModelError("model_key_missing", `There is no key. ${howToSetKey(endpoint)}`, null);
      try {
        const { leaksMarkup, truncatesSilently } = PROFILES[profile];
        const received = await negotiate(request, signal);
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
