import { createHash } from "node:crypto";
import { readRows } from "../reading";
import type { ReadingOptions } from "../reading/options";

export function sourceOf(content: string | Uint8Array, name = "feedback.csv") {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return { name, bytes, sha256: createHash("sha256").update(bytes).digest("hex") };
}

export const rowsOf = (content: string | Uint8Array, options: ReadingOptions = {}) =>
  readRows(sourceOf(content), options);
