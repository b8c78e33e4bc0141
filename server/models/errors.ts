import { APIConnectionTimeoutError, APIError } from "openai";
import { ModelError } from "../runtime/ports";

export interface Endpoint {
  baseUrl: string;
  apiKey: string | undefined;
}

// OpenAI sends these with 429, but no wait cures them.
const OUT_OF_CREDIT =
  /^(insufficient_quota|credit_balance_exhausted|(organization|project)_(usage|spend)_limit_exceeded)$/;
// As OpenAI, llama.cpp and vLLM word it.
const CONTEXT_FULL = /context_length_exceeded|exceed_context_size_error|maximum context length/;
const DETAIL_CHARACTERS = 500;

/** Decides once whether a failed request may be tried again, and words it for the person who must fix it. */
export function classifyError(error: unknown, { baseUrl, apiKey }: Endpoint): ModelError {
  const { host } = new URL(baseUrl);
  // Servers echo a key that they refuse, and the message goes into the journal.
  const detail = (text: string) =>
    (apiKey ? text.replaceAll(apiKey, "[key]") : text).slice(0, DETAIL_CHARACTERS);

  if (error instanceof APIConnectionTimeoutError) {
    return new ModelError(
      "model_unavailable",
      `The model at ${host} did not answer in time. Check that it is up, or choose a faster one.`,
      { afterMs: 0 },
    );
  }
  if (!(error instanceof APIError) || error.status === undefined) {
    return new ModelError(
      "model_unreachable",
      `Could not reach the model at ${host} (${detail(rootCause(error))}). Check that it is up and that OPENAI_BASE_URL is right.`,
      { afterMs: 0 },
    );
  }

  const { status, code, type, headers } = error;
  const failure = (kind: string, advice: string, retry: ModelError["retry"] = null) =>
    new ModelError(kind, `${host} answered "${detail(error.message)}". ${advice}`, retry);
  if (status === 402 || [code, type].some((name) => OUT_OF_CREDIT.test(String(name)))) {
    return failure("model_quota", "The account is out of credit: check its billing.");
  }
  if (CONTEXT_FULL.test(`${code} ${type} ${error.message}`)) {
    return failure(
      "model_context_full",
      "The conversation no longer fits the model. Narrow the goal, or choose a model with a longer context.",
    );
  }
  if (status === 401 || status === 403) return failure("model_auth", "Check OPENAI_API_KEY.");
  if (status === 404) return failure("model_not_found", "Check RUNLENS_MODEL and OPENAI_BASE_URL.");
  if (status === 429)
    return failure("model_rate_limited", "It is limiting requests.", { afterMs: retryAfterMs(headers) });
  if (status === 408 || status === 409 || status >= 500) {
    return failure("model_unavailable", "The fault is on its side.", { afterMs: retryAfterMs(headers) });
  }
  return failure("model_rejected", "Check that RUNLENS_MODEL names a model that can call tools.");
}

function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause ? rootCause(error.cause) : error.message;
}

/** `retry-after-ms`, or `Retry-After` as seconds or as a date. */
function retryAfterMs(headers: Headers | undefined): number {
  const retryAfter = headers?.get("retry-after") ?? "";
  const waits = [
    Number(headers?.get("retry-after-ms") ?? Number.NaN),
    Number(retryAfter) * 1000,
    Date.parse(retryAfter) - Date.now(),
  ];
  return Math.max(0, waits.find(Number.isFinite) ?? 0);
}
