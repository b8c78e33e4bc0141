const BYTES_PER_TOKEN = 3;

/** On the high side for English, and about right for Chinese. */
export function estimateTokens(text: string): number {
  return tokensInBytes(Buffer.byteLength(text));
}

export function tokensInBytes(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}
