import iconv from "iconv-lite";
import { encodingOf, InputError, type Source } from "@/server/runtime/contract";
import { parseDelimited } from "./delimited";
import { detectDelimiter } from "./delimiter";
import type { Format, Grid } from "./grid";
import { MEGABYTE } from "./limits";

const PIECE_BYTES = MEGABYTE / 4;
// Excel obeys a first line such as `sep=;` and does not show it, so it has no row number.
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)/i;
const NOT_A_TABLE = /^\s*(?:\[\s*\{|\[\s*"[^\n]*",|\{\s*"|\{\\rtf|<(?:\?xml|!doctype|html|table))/i;

export function guessTextFormat(source: Source, chosenEncoding: string | undefined): Format {
  if (chosenEncoding !== undefined && !iconv.encodingExists(chosenEncoding)) {
    throw new InputError(
      `"${chosenEncoding}" is not an encoding. Try utf-8, utf-16, windows-1252, gb18030 or cp932.`,
    );
  }
  const encoding = (chosenEncoding ?? encodingOf(source)).toLowerCase();
  const opening = iconv.decode(source.bytes.subarray(0, PIECE_BYTES), encoding);
  if (source.bytes.length <= PIECE_BYTES && !/\S/.test(opening)) {
    throw new InputError(`${source.name} is empty. Choose a file that has feedback in it.`);
  }
  if (NOT_A_TABLE.test(opening.slice(0, 1_000))) {
    throw new InputError(
      `${source.name} holds JSON, XML, HTML or RTF, not a table. Export the feedback as CSV or .xlsx.`,
    );
  }
  const delimiter = SEPARATOR_LINE.exec(opening)?.[1] ?? detectDelimiter(opening);
  return { sheet: null, encoding, delimiter, quoted: true };
}

export function textGrid({ bytes }: Source, format: Format): Grid {
  return { format, batches: () => parseDelimited(decode(bytes, format.encoding ?? "utf-8"), format) };
}

function* decode(bytes: Uint8Array, encoding: string) {
  const decoder = iconv.getDecoder(encoding);
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const done = Math.min(1, (start + PIECE_BYTES) / bytes.length);
    const text =
      decoder.write(bytes.subarray(start, start + PIECE_BYTES)) + (done === 1 ? (decoder.end() ?? "") : "");
    yield { text: start === 0 ? text.replace(SEPARATOR_LINE, "") : text, done };
  }
}
