import { plainText, readableText, termsOf } from "../language/words";
import { capitalise } from "./clauses";
import type { Cluster } from "./clusters";
import { topicsOf } from "./mentions";
import { mergeClosest } from "./merge";
import { dot, groupBy, mean, rankBy, tally } from "./vectors";

/** The least mean cosine between the centres of an area's themes. Unrelated ones are near 0. */
const MIN_KINSHIP = 0.3;
const SENTENCES_READ = 100;
/** A word names a theme's subject if this share of its sentences use it. */
const MIN_SHARE = 0.2;
const DETERMINER = /^(?:the|an?|my|your|our|their|of|any|no)$/i;
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** Gathers related clusters of one role, and names each gathering by its subject. A cluster may be in none. */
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
  const nameOf = (family: Cluster[]) =>
    capitalise(subjectsOf(family, clusters).join(language === "zh" ? "与" : " and "));
  const named = groupBy(
    families.filter(({ length }) => length > 1),
    nameOf,
  );
  named.delete("");
  return Array.from(named, ([name, same]) => ({ name, clusters: same.flat() }));
}

/** The word that the family's themes use most and others least, and another for the themes that do not use it. */
function subjectsOf(family: Cluster[], all: Cluster[]): string[] {
  const others = all.filter((cluster) => !family.includes(cluster));
  const words = family.flatMap(wordsOf);
  const meritOf = (term: string, among: Cluster[]) => {
    const uses = words.filter((word) => word.term === term);
    const nounLike = Math.min(1, 3 * mean(uses.map(({ noun }) => Number(noun))));
    const share = (clusters: Cluster[]) => mean(clusters.map((cluster) => shareOf(cluster, term)));
    return (share(among) - share(others)) * (1 + 2 * nounLike);
  };
  const terms = rankBy(tally(words.map(({ term }) => term)), ([, count]) => count)
    .slice(0, 20)
    .map(([term]) => term);
  const [first] = rankBy(terms, (term) => meritOf(term, family));
  if (!first) return [];
  const unnamed = family.filter((cluster) => shareOf(cluster, first) < MIN_SHARE);
  const second = rankBy(unnamed.length > 0 ? terms.filter((term) => term !== first) : [], (term) =>
    meritOf(term, unnamed),
  );
  return [first, ...second.slice(0, 1)].flatMap((term) => {
    const spellings = tally(words.filter((word) => word.term === term).map(({ text }) => text));
    return rankBy(spellings, ([, count]) => count)[0]?.[0] ?? [];
  });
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
