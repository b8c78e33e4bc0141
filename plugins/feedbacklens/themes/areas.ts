import { HAN, plainText, readableText, termsOf } from "../language/words";
import { tally } from "../tally";
import { capitalise } from "./clauses";
import type { Cluster } from "./clusters";
import { topicsOf } from "./mentions";
import { mergeClosest } from "./merge";
import { dot, groupBy, mean, rankBy } from "./vectors";

/** The least mean cosine between the centres of an area's themes. Unrelated ones are near 0. */
const MIN_KINSHIP = 0.28;
const SENTENCES_READ = 100;
/** A word names a theme's subject if this share of its sentences use it. */
const MIN_SHARE = 0.3;
const MAX_SUBJECTS = 2;
const DETERMINER = /^(?:the|an?|my|your|our|their|of|any|no)$/i;
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** Gathers related clusters under the words for their subjects. An area of one theme, or of all, says nothing. */
export function findAreas(
  clusters: Cluster[],
  language: "en" | "zh",
): { name: string; clusters: Cluster[] }[] {
  const families = mergeClosest(
    clusters.map((cluster) => [cluster]),
    {
      likeness: (a, b) => mean(a.flatMap((one) => b.map((other) => dot(one.centre, other.centre)))),
      join: (a, b) => [...a, ...b],
      least: MIN_KINSHIP,
    },
  );
  const list = new Intl.ListFormat(language === "zh" ? "zh" : "en-GB");
  const nameOf = (family: Cluster[]) => capitalise(list.format(subjectsOf(family)));
  const areas = groupBy(
    families.filter(({ length }) => length > 1 && length < clusters.length),
    nameOf,
  );
  areas.delete("");
  return Array.from(areas, ([name, same]) => ({ name, clusters: same.flat() }));
}

/** The word that is true of the most of the family, best a noun; then the same for the themes that are left. */
function subjectsOf(family: Cluster[]): string[] {
  const uses = groupBy(family.flatMap(wordsOf), ({ term }) => term);
  const subjects: string[] = [];
  let left = family;
  while (subjects.length < MAX_SUBJECTS) {
    const candidates = Array.from(uses, ([term, written]) => {
      const clusters = left.filter((cluster) => shareOf(cluster, term) >= MIN_SHARE);
      const rows = clusters.reduce(
        (sum, cluster) => sum + shareOf(cluster, term) * Math.sqrt(cluster.members.length),
        0,
      );
      const nounLike = Math.min(1, 3 * mean(written.map(({ noun }) => Number(noun))));
      // A second word that is no noun adds little, and reads badly: "Ads and open".
      const floor = subjects.length === 0 || HAN.test(term) ? 1 : 0;
      return { written, clusters, merit: rows * (floor + 2 * nounLike) };
    });
    const [best] = rankBy(candidates, ({ merit }) => merit);
    const [spelling] = rankBy(tally(best?.written.map(({ text }) => text) ?? []), ([, count]) => count);
    if (!best?.merit || !spelling) break;
    subjects.push(spelling[0]);
    left = left.filter((cluster) => !best.clusters.includes(cluster));
  }
  return subjects;
}

function shareOf({ members }: Cluster, term: string): number {
  return mean(
    members.slice(0, SENTENCES_READ).map(({ statement }) => Number(statement.terms.includes(term))),
  );
}

/** The topical words of the cluster's most typical sentences, as they were written. */
function wordsOf({ members }: Cluster): { text: string; term: string; noun: boolean }[] {
  return members.slice(0, SENTENCES_READ).flatMap(({ statement }) => {
    if (!statement.quotable) return [];
    const words = [...segmenter.segment(readableText(statement.text))]
      .filter(({ isWordLike }) => isWordLike)
      .map(({ segment }) => segment);
    return words.flatMap((text, at) => {
      const [term] = topicsOf([{ terms: termsOf(plainText(text)) }]);
      return term && statement.terms.includes(term)
        ? { text, term, noun: DETERMINER.test(words[at - 1] ?? "") }
        : [];
    });
  });
}
