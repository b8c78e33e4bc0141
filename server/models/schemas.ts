import { forEachJSONSchemaChild, toStrictJsonSchema } from "openai/lib/transform";
import type { Profile } from "./profiles";

type Schema = Record<string, unknown>;

/** llama.cpp, which Ollama builds on, refuses a whole request over a bound of 2,000. */
const LARGEST_GRAMMAR_BOUND = 1000;

/** The schema as this endpoint can enforce it, or undefined if it cannot. Answers are checked here anyway. */
export function enforceable(schema: Schema, json: Profile["json"]): Schema | undefined {
  if (json === "grammar") return forGrammar(schema);
  if (json !== "strict") return undefined;
  try {
    return { ...toStrictJsonSchema(schema) };
  } catch {
    return undefined;
  }
}

/** Without what a grammar cannot be built from: large bounds, and JavaScript's regular expressions. */
export function forGrammar(schema: Schema): Schema {
  const copy = structuredClone(schema);
  loosen(copy);
  return copy;
}

function loosen(node: unknown): void {
  if (!node || typeof node !== "object") return;
  for (const [keyword, value] of Object.entries(node)) {
    const isLarge =
      /^(max(Length|Items|imum)|minimum)$/.test(keyword) && Math.abs(value) > LARGEST_GRAMMAR_BOUND;
    if (isLarge || keyword === "pattern") Reflect.deleteProperty(node, keyword);
  }
  forEachJSONSchemaChild({ ...node }, [], loosen);
}
