import type { EmbedderFiles } from "./embedder";

export function familyFor(texts: string[]): EmbedderFiles["family"] {
  const foreign = texts.filter((text) => /(?!\p{Script=Latin})\p{L}{2}/u.test(text)).length;
  return foreign <= texts.length * 0.05 ? "english" : "multilingual";
}
