// A model call can itself ask a provider for much else, with the real key's rights and at prices that are not ours.
import { type Format, fieldsOf, isJson, type Json, listOf } from "./formats";

/** Gemini takes each name in two spellings, and servers written in Go take any case. */
const plain = (name: string) => name.replaceAll("_", "").toLowerCase();
const named = (...names: string[]) => new Set(names.map(plain));

/** Work that outlasts the reply, other models, what the account has stored, and the provider's own network. */
const BARRED = named(
  ...["background", "models", "fallbacks"],
  ...["previous_response_id", "conversation", "prompt", "cachedContent", "container"],
  ...["mcp_servers", "web_search_options", "search_parameters", "enable_search", "plugins", "data_sources"],
);
const STORED = named("file_id", "file_uri");
const ADDRESSES = named("url", "image_url", "file_url", "video_url");
/** These hold a tool's schema, arguments or result, in which any name may stand. */
const FREE_FORM = named(
  ...["parameters", "parametersJsonSchema", "input_schema", "output_schema", "args", "response"],
  ...["schema", "responseSchema", "responseJsonSchema"],
);

const SETS_PRICE = named("model", "service_tier", "speed");

/** The request without what chooses its price, which is for the configuration alone to choose. */
export function atUsualPrice(body: Json): Json {
  return Object.fromEntries(Object.entries(body).filter(([name]) => !SETS_PRICE.has(plain(name))));
}

/** What a request asks for besides a reply to what it holds itself. Null if nothing. */
export function beyondModelCall(body: Json, format: Format): string | null {
  const barred = Object.keys(body).find((name) => BARRED.has(plain(name)) && body[name]);
  if (barred) return `the field ${barred}`;
  const pending = [body];
  for (const part of pending) {
    if (part.type === "item_reference") return "a stored item";
    for (const [name, value] of Object.entries(part)) {
      const field = plain(name);
      if (FREE_FORM.has(field) || (field === "input" && part.type === "tool_use")) continue;
      if (STORED.has(field) && value) return "a stored file";
      if (ADDRESSES.has(field) && typeof value === "string" && !value.startsWith("data:"))
        return "a file by its address";
      const tools = field === "tools" ? listOf(value).map(fieldsOf) : [];
      const hosted = tools.find((tool) => !format.isAgentsTool(tool));
      if (hosted) return `the provider's tool ${hosted.type ?? Object.keys(hosted).join(", ")}`;
      if (isJson(value)) pending.push(value);
    }
  }
  return null;
}
