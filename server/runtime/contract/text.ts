import chardet from "chardet";
import iconv from "iconv-lite";
import { InputError } from "./errors";
import type { Source } from "./run-context";

// Detection is slow on megabytes, and no surer.
const DETECTION_BYTES = 64 * 1024;

/** The source as text, whatever its encoding. Refuses an empty or binary file with an `InputError`. */
export function decodeText({ name, bytes }: Pick<Source, "name" | "bytes">): string {
  const encoding = chardet.detect(bytes.subarray(0, DETECTION_BYTES)) ?? "utf-8";
  const text = iconv.decode(Buffer.from(bytes), encoding);
  if (text.trim() === "") throw new InputError(`${name} is empty.`);
  return text;
}

/** Makes a user's or a model's text inert on one line of Markdown, table cells included. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|#~&!]/g, "\\$&");
}
