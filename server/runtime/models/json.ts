import { jsonrepair } from "jsonrepair";

export type ModelJson = { ok: true; value: object } | { ok: false; cutOff: boolean; message: string };

/**
 * The JSON object in what a model wrote. Fences, words around it, single quotes and trailing commas are
 * mended. One that is never closed is not, since its end could only be invented.
 */
export function readModelJson(text: string): ModelJson {
  const start = text.indexOf("{");
  if (start < 0 || text.trimStart().startsWith("[")) return invalid("It is not a JSON object.");
  const end = endOfObject(text, start);
  if (end === undefined) return { ok: false, cutOff: true, message: "The JSON breaks off before its end." };
  if (/[{}]/.test(text.slice(end))) return invalid("There is more JSON after the end of the object.");
  const object = text.slice(start, end);
  try {
    return { ok: true, value: JSON.parse(object) };
  } catch (error) {
    try {
      return { ok: true, value: JSON.parse(jsonrepair(object)) };
    } catch {
      return invalid(`It is not valid JSON (${String(error)}).`);
    }
  }
}

function invalid(message: string): ModelJson {
  return { ok: false, cutOff: false, message };
}

function endOfObject(text: string, start: number): number | undefined {
  let [depth, quote] = [0, ""];
  for (let index = start; index < text.length; index += 1) {
    const character = text[index];
    if (quote) {
      if (character === "\\") index += 1;
      else if (character === quote) quote = "";
    } else if (character === '"' || character === "'") quote = character;
    else if (character === "{" || character === "[") depth += 1;
    else if (character === "}" || character === "]") depth -= 1;
    if (depth === 0) return index + 1;
  }
  return undefined;
}
