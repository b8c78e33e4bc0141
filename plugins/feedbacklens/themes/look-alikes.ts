import { judgeSentence } from "../language/judge";
import { centreOf, countTerms, type Point } from "./profile";
import { dot, type Vector } from "./vectors";

/** Groups whose centres are closer than this are one theme. */
const SAME_THEME = 0.45;
/** The same, for groups that share a word of grievance. */
const SAME_SYMPTOM = 0.15;

interface Outline {
  centre: Vector;
  size: number;
  /** The share of its sentences that hold each term. */
  shares: Map<string, number>;
}

/** Sorts the groups, by their positions, into families that are each one theme. */
export function findLookAlikes(groups: Point[][]): number[][] {
  const families: { largest: Outline; members: number[] }[] = [];
  for (const [index, group] of [...groups.entries()].sort((a, b) => b[1].length - a[1].length)) {
    const shares = new Map([...countTerms(group)].map(([term, count]) => [term, count / group.length]));
    const outline = { centre: centreOf(group), size: group.length, shares };
    const family = families.find(({ largest }) => isSameTheme(outline, largest));
    if (family) family.members.push(index);
    else families.push({ largest: outline, members: [index] });
  }
  return families.map(({ members }) => members);
}

function isSameTheme(group: Outline, larger: Outline): boolean {
  const cosine = dot(group.centre, larger.centre);
  if (cosine < SAME_SYMPTOM) return false;
  const usual = [...group.shares].filter(([, share]) => share >= 0.6).map(([term]) => term);
  const shareInLarger = (term: string) => larger.shares.get(term) ?? 0;
  // "Wrong answers" and "wrong information" are one problem; "uploading images" and "making images" are two.
  if (usual.some((term) => shareInLarger(term) >= 0.6 && judgeSentence(term).cued)) return true;
  return cosine >= SAME_THEME && (group.size < 8 || usual.every((term) => shareInLarger(term) > 0.15));
}
