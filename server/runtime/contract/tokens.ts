const BYTES_PER_TOKEN = 3;

/** On the high side for English, and about right for Chinese. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
