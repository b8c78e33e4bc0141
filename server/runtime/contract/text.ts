import { isAscii } from "node:buffer";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { InputError } from "./errors";
import type { Source } from "./run-context";

// Each of these forbids some bytes, so UTF-8 with a few damaged spots matches none and stays UTF-8.
// UTF-16 needs its byte-order mark: without one, a single stray NUL passes for it.
const ENCODINGS = [
  ...["utf-8", "utf-16", "utf-32"],
  ...["gb18030", "big5", "cp932", "euc-jp", "cp949", "cp874"],
  ...["windows-1250", "windows-1251", "windows-1252", "windows-1253", "windows-1254", "windows-1255"],
];

// The detector takes text that begins "BM" or "MZ" for an image or a program, so its word is not enough.
const NEVER_IN_TEXT = /[\0\uFFFD]/;
const OPENING_BYTES = 8192;
const DETECTED_BYTES = 4 * 2 ** 20;
const SKIPPED_BYTES = 2 ** 18;

/** The name by which iconv-lite knows the file's encoding. Refuses a binary file with an `InputError`. */
export function encodingOf({ name, bytes }: Pick<Source, "name" | "bytes">): string {
  // The detector would load its models to say the same.
  if (isAscii(bytes) && !bytes.includes(0)) return "utf-8";
  const options = { maxBytes: DETECTED_BYTES, includeEncodings: ENCODINGS, noMatchEncoding: "utf-8" };
  const { encoding, mimeType } = chardet.detect(tellingPart(bytes), options);
  if (
    encoding === null &&
    NEVER_IN_TEXT.test(new TextDecoder().decode(bytes.subarray(0, OPENING_BYTES), { stream: true }))
  ) {
    throw new InputError(
      `${name} is a binary file (${mimeType}), not text. Save or export it as text or CSV, and try again.`,
    );
  }
  // To iconv-lite, as to a browser, "UTF-16" is little-endian whatever its mark says.
  return encoding === "UTF-16" && bytes[0] === 0xfe ? "utf-16be" : (encoding ?? "utf-8");
}

/** The detector would take seconds over a large file, and plain ASCII tells it nothing. */
function tellingPart(bytes: Uint8Array): Uint8Array {
  let start = 0;
  while (start + DETECTED_BYTES < bytes.length && isAscii(bytes.subarray(start, start + SKIPPED_BYTES)))
    start += SKIPPED_BYTES;
  return bytes.subarray(start, start + DETECTED_BYTES);
}

/** The source as text, whatever its encoding. Refuses an empty or binary file with an `InputError`. */
export function decodeText(source: Pick<Source, "name" | "bytes">): string {
  const text = iconv.decode(source.bytes, encodingOf(source));
  if (!/\S/.test(text)) throw new InputError(`${source.name} is empty. Choose a file that has text in it.`);
  return text;
}

/** Makes a user's or a model's text inert on one line of Markdown, table cells included. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|#~&!]/g, "\\$&");
}
