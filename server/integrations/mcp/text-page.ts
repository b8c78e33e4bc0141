/** At most `most` bytes of UTF-8 from `offset`, ending on a whole character. It reads no further than that. */
export async function textPage(
  bytes: AsyncIterable<Uint8Array>,
  offset: number,
  most: number,
): Promise<{ nextOffset: number | null; text: string }> {
  const parts: Uint8Array[] = [];
  // One byte more tells whether there is another page, and whether a character would be split.
  const end = offset + most + 1;
  let at = 0;
  for await (const chunk of bytes) {
    if (at + chunk.length > offset) parts.push(chunk.subarray(Math.max(0, offset - at), end - at));
    at += chunk.length;
    if (at >= end) break;
  }
  const page = Buffer.concat(parts);
  if (page.length <= most) return { nextOffset: null, text: page.toString() };
  let length = most;
  while (length > most - 3 && continuesCharacter(page.readUInt8(length))) length -= 1;
  return { nextOffset: offset + length, text: page.toString("utf8", 0, length) };
}

const continuesCharacter = (byte: number) => byte >> 6 === 0b10;
