import type { EmbedderFiles } from "./embedder";

/** The English model makes nonsense of other languages, so it is chosen only below this share of them. */
const MOST_FOREIGN = 0.05;
const SAMPLE = 2000;

const wordsIn = (list: string) => new Set(list.split(/\s+/));
// Common words of English that are no common words of its neighbours, and the other way round.
const ENGLISH = wordsIn(`the and it this that my you your with for not but have has are when very can can't
  cannot don't doesn't won't it's i'm would please what how why they there from after just good great love
  nice best bad work works working`);
const FOREIGN = wordsIn(`el la los las que por para con una muy pero es del mi se buena bueno excelente
  não uma muito mais com bom ótimo de les des est pas une très je et le avec pour il che di molto ottima
  der das und ist nicht ich sehr ein eine mit gut het een niet ik och inte att är og ikke det nie się jest
  bardzo je na bir ve çok bu için yang dan tidak saya sangat bagus ini aplikasi không và rất tôi ang ng
  hai nahi bahut ei että și nu foarte nem az egy`);

/** English when nearly all the texts are. It reads a sample, spread over the list. */
export function familyFor(texts: string[]): EmbedderFiles["family"] {
  const step = Math.max(1, texts.length / SAMPLE);
  const sample = Array.from(
    { length: Math.min(texts.length, SAMPLE) },
    (_, at) => texts[Math.floor(at * step)] ?? "",
  );
  const written = sample.map(wordsOf).filter((words) => words.length > 0);
  const english = written.filter((words) => words.some((word) => ENGLISH.has(word))).length;
  const foreign = written.filter(isForeign).length;
  // Prose without the commonest English words is in a language that the lists do not know.
  const sentences = written.filter((words) => words.length >= 8).length;
  return foreign <= written.length * MOST_FOREIGN && english >= sentences / 2 ? "english" : "multilingual";
}

function wordsOf(text: string): string[] {
  const plain = text.slice(0, 400).normalize("NFKC").toLowerCase().replaceAll("’", "'");
  return plain.replace(/https?:\S+|@\S+/g, " ").match(/\p{sc=Han}|\p{L}[\p{sc=Latin}']*/gu) ?? [];
}

function isForeign(words: string[]): boolean {
  const foreign = words.filter((word) => FOREIGN.has(word) || /[^a-z']/.test(word)).length;
  return foreign > words.filter((word) => ENGLISH.has(word)).length && foreign >= words.length / 8;
}
