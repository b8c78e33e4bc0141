/** In a script that has no spaces, each character counts as a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, "gu");
/** So many words in a row are no coincidence. */
export const TELLING_WORDS = 6;
const LEFT_OUT = "(quote left out)";

/**
 * Leaves out each passage that repeats a customer: six of their words in a row, or the whole of a shorter
 * quote that has at least `fewestWords`. Case and punctuation make no difference.
 */
export function withoutQuotes(text: string, quotes: string[], fewestWords = 3): string {
  const passages = new Set<string>();
  for (const quote of quotes) {
    const words = wordsOf(quote);
    const size = Math.max(fewestWords, Math.min(TELLING_WORDS, words.length));
    for (let at = 0; at + size <= words.length; at++) passages.add(keyOf(words.slice(at, at + size)));
  }

  const words = wordsOf(text);
  const isQuoted = words.map(() => false);
  for (let size = fewestWords; size <= TELLING_WORDS; size++) {
    for (let at = 0; at + size <= words.length; at++) {
      if (passages.has(keyOf(words.slice(at, at + size)))) isQuoted.fill(true, at, at + size);
    }
  }

  let [kept, from] = ["", 0];
  for (const [at, { start, end }] of words.entries()) {
    if (!isQuoted[at]) continue;
    if (!isQuoted[at - 1]) kept += text.slice(from, start) + LEFT_OUT;
    from = end;
  }
  return kept + text.slice(from);
}

function wordsOf(text: string) {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    plain: word.normalize("NFKC").toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

function keyOf(words: { plain: string }[]): string {
  return words.map(({ plain }) => plain).join(" ");
}
