import { plainText, splitWords } from "../language/words";
import { tally } from "../tally";
import type { Role } from "../vocabulary";
import { findCommunities } from "./communities";
import { statesRole, usualLength } from "./mentions";
import { mergeClosest } from "./merge";
import { belongs, differenceOf, type Point, type Profile, profiler, TIGHT } from "./profile";
import type { Material, Space } from "./space";
import { dot, mean, median, rankBy } from "./vectors";

export const MIN_ROWS = 3;
/** In a large file, a smaller share of the mentions is more likely a turn of phrase than a theme. */
const MIN_SHARE = 0.0025;
/**
 * The finest resolution, and the cosine from which two centres are one theme. Each problem is its own
 * piece of work, while praise is wanted only in outline.
 */
const GRAIN = { problem: { finest: 12, same: 0.9 }, strength: { finest: 1.5, same: 0.5 } };
/** Groups this near, and nearer than neighbours by the margin, are also one theme if no term tells them apart. */
const NEAR = { cosine: 0.55, margin: 0.1, difference: 0.3 };
/** A group whose rows state a problem under half as often as the rest do is small talk. */
const MIN_STATED = 0.5;

/** The share of a group's points that must hold its first key term: most, if the evidence for it is slight. */
const MIN_AGREEMENT = { tight: 0.15, loose: 0.45, slight: 0.6 };
/** Fewer points than this are close by chance: more of praise, which is alike in tone whatever it is for. */
const FEW = { problem: 10, strength: 20 };

type Setting = Material & Pick<Space, "closeness">;

/** The groups that are worth a theme, each without the points that fit it loosely. */
export async function findGroups(points: Point[], role: Role, setting: Setting): Promise<Profile[]> {
  const profileOf = profiler(points);
  const statedShare = (some: Point[]) => mean(some.map(({ mention }) => Number(statesRole(mention, role))));
  const leastStated = MIN_STATED * statedShare(points);
  const isForeign = setting.monolingual ? foreignness(points) : () => false;
  const groupsAmong = async (some: Point[]) => {
    const communities = await findCommunities(some, setting.encoder, GRAIN[role].finest);
    return mergeClosest(communities.map(profileOf), {
      likeness: (a, b) => likenessOf(a, b, setting.closeness),
      join: (a, b) => profileOf([...a.points, ...b.points]),
      least: GRAIN[role].same,
    })
      .map((profile) => profile.points.filter((point) => belongs(profile, point)))
      .filter(({ length }) => length >= Math.max(MIN_ROWS, points.length * MIN_SHARE))
      .filter((kept) => statedShare(kept) >= leastStated && !isForeign(kept))
      .map(profileOf);
  };

  const found = await groupsAmong(points);
  const usual = Math.min(TIGHT, median(found.map(({ tightness }) => tightness)));
  // The rest are catch-alls: their rows neither share a term nor say one thing in many words.
  const groups = found.filter((group) => {
    const evidence = group.tightness >= 0.95 * usual ? "tight" : "loose";
    return agreesOnTerm(group, MIN_AGREEMENT[group.points.length < FEW[role] ? "slight" : evidence]);
  });
  if (role === "strength") return groups;

  // A small, sharp problem is easily lost in a catch-all, and stands out once the large themes are gone.
  const placed = new Set(groups.flatMap((group) => group.points));
  const late = await groupsAmong(points.filter((point) => !placed.has(point)));
  const subjects = new Set(groups.map(({ keyTerms }) => keyTerms[0]));
  const isNew = ({ keyTerms }: Profile) => !subjects.has(keyTerms[0]);
  const isSharp = (group: Profile) => group.tightness >= TIGHT && agreesOnTerm(group, MIN_AGREEMENT.slight);
  return [...groups, ...late.filter(isNew).filter(isSharp)];
}

function likenessOf(a: Profile, b: Profile, closeness: number): number {
  const cosine = dot(a.centre, b.centre);
  const near = cosine >= Math.max(NEAR.cosine, closeness + NEAR.margin);
  return near && differenceOf(a, b) < NEAR.difference ? 1 + cosine : cosine;
}

function agreesOnTerm({ keyTerms: [term], shares, points }: Profile, least: number): boolean {
  const share = (term && shares.get(term)) || 0;
  // The longer the rows, the more of them share some term by chance.
  const fewest = Math.floor(MIN_ROWS * Math.sqrt(usualLength(points.map(({ mention }) => mention))));
  return share >= Math.max(least, fewest / points.length);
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
