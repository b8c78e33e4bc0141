import type { Group } from "./groups";
import { mergeClosest } from "./merge";
import type { Test } from "./signs";
import type { Space } from "./space";
import { isAbout } from "./subjects";
import { dot, mean } from "./vectors";

/**
 * Two themes are one if their centres and their names are both this alike. Among stock questions,
 * where any row has close neighbours, they must be closer than those by the margin.
 */
const DUPLICATE = { likeness: 0.64, margin: 0.12 };
/** Or if one's title is true of most of the other, and their centres come within this of that likeness. */
const COVERED_BONUS = 0.4;
/** A sharp theme is swallowed by one that only shares its subject if it is under this share of its size. */
const TINY = 0.15;

/** The groups, gathered into those that are one theme. */
export function gatherDuplicates(groups: Group[], space: Space): Group[][] {
  const likenessOf = (a: Group, b: Group) => {
    if (a.title.name === b.title.name) return Number.POSITIVE_INFINITY;
    if (!space.stock && a.title.broad && b.title.broad && sharesSubject(a, b)) return 1;
    const byPlace = dot(a.centre, b.centre);
    if (!space.stock && (takesIn(a, b) || takesIn(b, a))) return byPlace + COVERED_BONUS;
    return Math.min(byPlace, dot(a.title.vector, b.title.vector));
  };
  return mergeClosest(
    groups.map((group) => [group]),
    {
      likeness: (a, b) => mean(a.flatMap((one) => b.map((other) => likenessOf(one, other)))),
      join: (a, b) => [...a, ...b],
      least: Math.max(DUPLICATE.likeness, space.closeness + DUPLICATE.margin),
    },
  );
}

function takesIn({ title, points }: Group, other: Group): boolean {
  const isMost = (test: Test) => mean(other.points.map(({ mention }) => Number(mention.some(test)))) >= 0.5;
  const { subject } = title;
  // "Too slow" is one problem, whatever is slow, unless the other theme says just what.
  if (subject?.aspect && (other.title.subject?.aspect === subject.aspect || other.title.broad)) {
    return isMost((one) => isAbout(subject, one));
  }
  return (!title.broad || other.points.length < TINY * points.length) && isMost(title.covers);
}

const sharesSubject = (a: Group, b: Group) =>
  a.title.subject?.signs.some((sign) => b.title.subject?.signs.includes(sign));
