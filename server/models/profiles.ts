// What differs between endpoints that all call themselves OpenAI-compatible.

export interface Profile {
  title: string;
  /** Absent where every installation has an address of its own. */
  baseUrl?: string;
  /** The API's root on such an address. */
  path?: string;
  /** The hostnames of a hosted service. They choose this profile, and they need a key. */
  hosts?: RegExp;
  api: "chat" | "responses";
  keyHeader: "authorization" | "api-key";
  outputLimitField: "max_tokens" | "max_completion_tokens";
  /**
   * How an answer's schema is enforced: `strict` takes OpenAI's subset of JSON Schema, `grammar` takes
   * any, `object` promises only JSON, and with `prompt` nothing is sent.
   */
  json: "strict" | "grammar" | "object" | "prompt";
  /** Where a reasoning effort goes in a chat request, if the endpoint has levels. */
  effortField: "reasoning_effort" | "reasoning" | null;
  /** Sent for an effort of `none`, and for any other. */
  thinking?: { off: object; on: object };
  /** The window that the server has unless it is told otherwise. */
  contextTokens?: number;
  /** Its models' `<think>` and `<tool_call>` markup can reach the reply's text. */
  leaksMarkup?: true;
  /** It drops the start of a prompt that does not fit, and says nothing. */
  truncatesSilently?: true;
  /** Its `insufficient_quota` is a limit by the minute, not an empty account. */
  quotaIsThrottle?: true;
  /** What to do about a model that has too little context, beyond lowering `contextTokens`. */
  contextAdvice?: string;
  /** What to do about a server that refuses tools. */
  toolsAdvice?: string;
}

const COMPATIBLE = {
  api: "chat",
  keyHeader: "authorization",
  outputLimitField: "max_tokens",
  json: "object",
  effortField: "reasoning_effort",
} as const;

const OPENAI = { ...COMPATIBLE, outputLimitField: "max_completion_tokens", json: "strict" } as const;
const SELF_HOSTED = { ...COMPATIBLE, json: "grammar", leaksMarkup: true } as const;

const TEMPLATE_THINKING = {
  off: { chat_template_kwargs: { enable_thinking: false } },
  on: { chat_template_kwargs: { enable_thinking: true } },
};

const profiles = {
  openai: {
    ...OPENAI,
    title: "OpenAI",
    baseUrl: "https://api.openai.com/v1",
    hosts: /(^|\.)api\.openai\.com$/,
    // Its newer models take tools and reasoning together only there.
    api: "responses",
  },
  azure: {
    ...OPENAI,
    title: "Azure OpenAI",
    hosts: /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/,
    path: "/openai/v1",
    keyHeader: "api-key",
  },
  deepseek: {
    ...COMPATIBLE,
    title: "DeepSeek",
    baseUrl: "https://api.deepseek.com/v1",
    hosts: /^api\.deepseek\.com$/,
    thinking: { off: { thinking: { type: "disabled" } }, on: { thinking: { type: "enabled" } } },
  },
  qwen: {
    ...COMPATIBLE,
    title: "Qwen",
    baseUrl: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    hosts: /^dashscope(-[a-z]+)?\.aliyuncs\.com$/,
    effortField: null,
    thinking: { off: { enable_thinking: false }, on: { enable_thinking: true } },
    quotaIsThrottle: true,
  },
  gemini: {
    ...COMPATIBLE,
    title: "Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    hosts: /^generativelanguage\.googleapis\.com$/,
    json: "strict",
  },
  anthropic: {
    ...COMPATIBLE,
    title: "Anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    hosts: /^api\.anthropic\.com$/,
    json: "prompt",
    effortField: null,
  },
  openrouter: {
    ...COMPATIBLE,
    title: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    hosts: /^openrouter\.ai$/,
    effortField: "reasoning",
    leaksMarkup: true,
  },
  ollama: {
    ...SELF_HOSTED,
    title: "Ollama",
    baseUrl: "http://localhost:11434/v1",
    contextTokens: 4096,
    truncatesSilently: true,
    contextAdvice: "start Ollama with a higher OLLAMA_CONTEXT_LENGTH",
  },
  vllm: {
    ...SELF_HOSTED,
    title: "vLLM",
    baseUrl: "http://localhost:8000/v1",
    thinking: TEMPLATE_THINKING,
    contextAdvice: "start vLLM with a higher --max-model-len",
    toolsAdvice: "Start vLLM with --enable-auto-tool-choice and --tool-call-parser.",
  },
  llamacpp: {
    ...SELF_HOSTED,
    title: "llama.cpp",
    baseUrl: "http://localhost:8080/v1",
    effortField: null,
    thinking: TEMPLATE_THINKING,
    contextAdvice: "start llama-server with a higher --ctx-size",
    toolsAdvice: "Start llama-server with --jinja, and a model whose template has tools.",
  },
  compatible: { ...COMPATIBLE, title: "OpenAI-compatible" },
} satisfies Record<string, Profile>;

export type ProfileName = keyof typeof profiles;
export const PROFILES: Record<ProfileName, Profile> = profiles;
export const PROFILE_NAMES = Object.keys(profiles) as ProfileName[];

export function profileOfHost(hostname: string): ProfileName {
  return PROFILE_NAMES.find((name) => PROFILES[name].hosts?.test(hostname)) ?? "compatible";
}
