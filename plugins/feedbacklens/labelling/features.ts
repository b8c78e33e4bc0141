import { FNV_START, fnv } from "../hash";

// The opening of a very long text says enough, and bounds the time that one row can take.
const CHARACTERS_READ = 3000;
const STEM_LETTERS = 5;

const [OTHER, LETTER, SIGN] = [1, 2, 3];
/** What each UTF-16 unit is, filled in as it is first met. */
const classes = new Uint8Array(2 ** 16);

/** A sign is a word by itself: a character of a script that has no spaces, half an emoji, or "?". */
function classify(unit: number): number {
  const character = String.fromCharCode(unit);
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{So}?？\udc00-\udfff]/u.test(character))
    return SIGN;
  return /[\p{L}\p{M}'’]/u.test(character) ? LETTER : OTHER;
}

export function mix(a: number, b: number): number {
  const mixed = Math.imul(fnv(a, 0) ^ b, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/**
 * Hashes of a text's words, their stems, and its pairs of neighbouring words. This runs on every row of
 * a million, so it makes no strings.
 */
export function featuresOf(text: string): Set<number> {
  const lower = `${text.slice(0, CHARACTERS_READ).toLowerCase()} `;
  const features = new Set<number>();
  let [hash, stem, letters, previous] = [FNV_START, FNV_START, 0, 0];
  const endWord = () => {
    if (letters === 0) return;
    // Kept to 30 bits, which a Set holds without boxing.
    features.add(hash >>> 2).add(stem >>> 2);
    if (previous !== 0) features.add(mix(previous, stem) >>> 2);
    previous = stem;
    hash = FNV_START;
    letters = 0;
  };
  for (let at = 0; at < lower.length; at += 1) {
    const unit = lower.charCodeAt(at);
    classes[unit] ||= classify(unit);
    const kind = classes[unit];
    if (kind !== LETTER) endWord();
    if (kind === OTHER) continue;
    hash = fnv(hash, unit);
    letters += 1;
    if (letters <= STEM_LETTERS) stem = hash;
    if (kind === SIGN) endWord();
  }
  return features;
}
