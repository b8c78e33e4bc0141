import type { AnnotatedRow, Statement } from "../language";
import type { Role } from "../vocabulary";
import { findGroups, MIN_ROWS } from "./groups";
import { findMembers, type Member } from "./members";
import { type Mention, mentionsOf, topicsOf } from "./mentions";
import type { Point } from "./profile";
import { fitSpace, type Material } from "./space";
import type { Title } from "./titles";
import { groupBy, rankBy, type Vector } from "./vectors";

/** The graph takes time by the square of its points, and more of them find no more themes. */
const MAX_POINTS = 5_000;
/** Of the rows that say something. In a file of complaints, a handful that read as praise are more likely misread. */
const MIN_STRENGTH_SHARE = 0.01;

export interface Theme extends Title {
  role: Role;
  /** One for each row, the most typical first. */
  members: Member[];
  /** Among the themes of its role. */
  centre: Vector;
}

/** The themes of one role, the largest first. The rows must be in random order. */
export async function findThemes(rows: AnnotatedRow[], role: Role, material: Material): Promise<Theme[]> {
  const specific = rows.filter((row) => row.specific);
  const mentions = mentionsOf(specific, role);
  if (mentions.length < MIN_ROWS) return [];
  const copies = [...groupBy(mentions, (mention) => mention.map(({ slot }) => slot).join()).values()];
  // Many copies of one text would be each other's only neighbours.
  const varied = copies.flatMap((same) => same.slice(0, MIN_ROWS)).slice(0, MAX_POINTS);
  const space = await fitSpace(varied, material);
  const sentences = new Map(specific.map(({ index, statements }) => [index, statements]));
  const pointOf = (mention: Mention, context: Statement[]): Point => ({
    mention,
    topics: topicsOf(mention),
    vector: space.placeOf(mention, context),
  });
  const place = (mention: Mention) =>
    pointOf(mention, sentences.get(mention[0]?.index ?? -1)?.filter((one) => !mention.includes(one)) ?? []);
  const groups = await findGroups(varied.map(place), role, material, space);
  const members = findMembers(groups, copies, role, {
    stock: space.stock,
    whole: place,
    sentence: (one) => pointOf([one], []),
  });

  const fewest = Math.max(MIN_ROWS, role === "strength" ? specific.length * MIN_STRENGTH_SHARE : 0);
  // Praise that only ever comes in passing, among complaints, is no strength.
  const voices = new Set(
    specific.filter(({ kind }) => role === "problem" || kind === "praise").map(({ index }) => index),
  );
  const themes = Array.from(members, ([{ title, centre }, own]) => ({
    ...title,
    role,
    centre,
    members: own,
  }));
  return rankBy(themes, (theme) => theme.members.length)
    .filter((theme) => theme.members.filter(({ statement }) => voices.has(statement.index)).length >= fewest)
    .filter((theme) => witnessesOf(theme).length > 0);
}

/** The sentences that bear the title out, and so may be quoted beneath it. */
export const witnessesOf = ({ members }: Theme): Statement[] =>
  members.flatMap(({ statement, covered }) => (covered && statement.quotable ? statement : []));
