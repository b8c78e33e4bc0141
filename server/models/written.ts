const OUTPUT_FIELDS = ["content", "text", "refusal", "reasoning", "reasoning_content", "name", "arguments"];
const FIELDS = [...OUTPUT_FIELDS, "choices", "delta", "message", "tool_calls", "function"];

/** What the model wrote in one event of either API. The Responses API streams all of it as `delta`s. */
export function writtenIn(event: unknown): string {
  const pieces: string[] = [];
  const pending = [isObject(event) && "type" in event ? event.delta : event];
  for (const value of pending) {
    if (typeof value === "string") pieces.push(value);
    else if (Array.isArray(value)) for (const each of value) pending.push(each);
    else if (isObject(value)) for (const field of FIELDS) if (value[field]) pending.push(value[field]);
  }
  return pieces.join("");
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
