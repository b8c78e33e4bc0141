import { plainText, splitWords } from "../language/words";
import type { Role } from "../vocabulary";
import { findCommunities } from "./communities";
import { statesRole } from "./mentions";
import { mergeClosest } from "./merge";
import { belongs, differenceOf, type Point, type Profile, profiler } from "./profile";
import type { Material } from "./space";
import { dot, mean, median, rankBy, tally } from "./vectors";

export const MIN_ROWS = 3;
/** In a large file, a smaller share of the mentions is more likely a turn of phrase than a theme. */
const MIN_SHARE = 0.0025;
/**
 * The finest resolution, and the cosine from which two centres are one theme. Each problem is its own
 * piece of work, while praise is wanted only in outline.
 */
const GRAIN = { problem: { finest: 8, same: 0.9 }, strength: { finest: 1.5, same: 0.5 } };
/** Groups this near are also one theme if no term tells them apart. */
const NEAR = { cosine: 0.55, difference: 0.3 };
/** A group whose rows state a problem under half as often as the rest do is small talk. */
const MIN_STATED = 0.5;

/** The groups that are worth a theme, each without the points that fit it loosely. */
export async function findGroups(points: Point[], role: Role, material: Material): Promise<Profile[]> {
  const profileOf = profiler(points);
  const communities = await findCommunities(points, material.encoder, GRAIN[role].finest);
  const merged = mergeClosest(communities.map(profileOf), {
    likeness(a, b) {
      const cosine = dot(a.centre, b.centre);
      return cosine >= NEAR.cosine && differenceOf(a, b) < NEAR.difference ? 1 + cosine : cosine;
    },
    join: (a, b) => profileOf([...a.points, ...b.points]),
    least: GRAIN[role].same,
  });
  const statedShare = (some: Point[]) => mean(some.map(({ mention }) => Number(statesRole(mention, role))));
  const leastStated = MIN_STATED * statedShare(points);
  const isForeign = material.monolingual ? foreignness(points) : () => false;
  const groups = merged
    .map((profile) => profile.points.filter((point) => belongs(profile, point)))
    .filter(({ length }) => length >= Math.max(MIN_ROWS, points.length * MIN_SHARE))
    .filter((kept) => statedShare(kept) >= leastStated && !isForeign(kept))
    .map(profileOf);
  const usualTightness = median(groups.map(({ tightness }) => tightness));
  return groups.filter((group) => !isCatchAll(group, usualTightness));
}

/** A theme's rows share a term or, if they say one thing in many words, are about as close as other themes'. */
function isCatchAll({ keyTerms: [term], shares, tightness }: Profile, usualTightness: number): boolean {
  const share = (term && shares.get(term)) || 0;
  return share < (tightness >= 0.88 * usualTightness ? 0.15 : 0.3);
}

/** Texts that the encoder cannot read group by their language. They show by lacking the file's commonest words. */
function foreignness(all: Point[]): (points: Point[]) => boolean {
  const wordsOf = (points: Point[]) =>
    points.flatMap(({ mention }) => mention.flatMap(({ text }) => splitWords(plainText(text))));
  const words = wordsOf(all);
  const commonest = new Set(
    rankBy(tally(words), ([, count]) => count)
      .slice(0, 100)
      .map(([word]) => word),
  );
  const shareIn = (some: string[]) => mean(some.map((word) => Number(commonest.has(word))));
  const usual = shareIn(words);
  return (points) => shareIn(wordsOf(points)) < 0.4 * usual;
}
