import type OpenAI from "openai";
import type { ModelReply, ModelRequest } from "../runtime/ports";
import { type Endpoint, settingNames } from "./endpoint";
import type { Post } from "./http";
import { PROFILES, type Profile } from "./profiles";

/** How one request is put to an endpoint. It starts from the profile, and gives way to refusals. */
export interface Dialect extends Pick<Profile, "outputLimitField" | "json" | "effortField" | "thinking"> {
  effort: OpenAI.ReasoningEffort | undefined;
  hasSwappedLimitField: boolean;
  asksForUsage: boolean;
  asksForEncryptedReasoning: boolean;
  /** What was given up on the way, which the run shows. */
  notes: string[];
}

/** One of the two APIs. */
export interface Wire {
  request(request: ModelRequest, dialect: Dialect): Post;
  reply(events: AsyncIterable<unknown>): Promise<ModelReply>;
}

export function dialectFor({ profile, models }: Endpoint, model: string): Dialect {
  const { outputLimitField, json, effortField, thinking } = PROFILES[profile];
  const effort = models.get(model)?.reasoningEffort;
  const asks = { asksForUsage: true, asksForEncryptedReasoning: true };
  return {
    outputLimitField,
    json,
    effortField,
    thinking,
    effort,
    hasSwappedLimitField: false,
    ...asks,
    notes: [],
  };
}

/**
 * The dialect without the optional thing that a refusal's `words` name, or undefined if they name none.
 * Each step gives something up for good, so a request is only ever put a few ways.
 */
export function downgrade(
  dialect: Dialect,
  words: string,
  { endpoint, request }: { endpoint: Endpoint; request: ModelRequest },
): Dialect | undefined {
  const { model, tools, answerSchema, maxOutputTokens } = request;
  const isChat = endpoint.api === "chat";
  const change = (fields: Partial<Dialect>, ...notes: string[]) => ({
    ...dialect,
    ...fields,
    notes: [...dialect.notes, ...notes],
  });

  const refusesField =
    /unsupported|not supported|unrecognized/i.test(words) && /max_completion_tokens/.test(words);
  if (isChat && maxOutputTokens && refusesField && !dialect.hasSwappedLimitField) {
    const other = dialect.outputLimitField === "max_tokens" ? "max_completion_tokens" : "max_tokens";
    return change({ outputLimitField: other, hasSwappedLimitField: true });
  }
  // Unless it speaks of tools, a configured effort is itself at fault, and a person must change it.
  const refusesReasoning = /reasoning_effort/.test(words) && (!dialect.effort || /tools/.test(words));
  if (isChat && tools.length > 0 && dialect.effort !== "none" && refusesReasoning) {
    const note = `${model} ran with reasoning off, since Chat Completions refuses tools with it. To keep it on, set ${settingNames(endpoint, model).api} to responses.`;
    return change({ effort: "none" }, note);
  }
  if (
    answerSchema &&
    dialect.json !== "prompt" &&
    /response_format|text\.format|json_(schema|object)|grammar/i.test(words)
  ) {
    const note = `${model} was given an answer's format in the prompt, as its endpoint would not enforce it. Answers are checked all the same.`;
    return dialect.json === "object" ? change({ json: "prompt" }, note) : change({ json: "object" }, note);
  }
  if (isChat && dialect.asksForUsage && /stream_options|include_usage/.test(words))
    return change({ asksForUsage: false });
  if (!isChat && dialect.asksForEncryptedReasoning && /encrypted content is not supported/i.test(words))
    return change({ asksForEncryptedReasoning: false });
  return undefined;
}
