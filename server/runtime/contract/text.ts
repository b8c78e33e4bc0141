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

/** The source as text, whatever its encoding. Refuses an empty or binary file with an `InputError`. */
export function decodeText({ name, bytes }: Pick<Source, "name" | "bytes">): string {
  const { encoding, mimeType } = chardet.detect(bytes, {
    maxBytes: bytes.length || 1,
    includeEncodings: ENCODINGS,
    noMatchEncoding: "utf-8",
  });
  if (encoding === null) {
    throw new InputError(
      `${name} looks like a binary file (${mimeType}), not text. Save or export it as text or CSV, and try again.`,
    );
  }
  const text = iconv.decode(bytes, encoding);
  if (!/\S/.test(text)) throw new InputError(`${name} is empty. Choose a file that has text in it.`);
  return text;
}

/** Makes a user's or a model's text inert on one line of Markdown, table cells included. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|#~&!]/g, "\\$&");
}
