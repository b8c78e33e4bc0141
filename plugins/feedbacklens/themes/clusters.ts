import type { Statement } from "../language";
import type { Role } from "../vocabulary";
import { findGroups, MIN_ROWS } from "./groups";
import { type Mention, statesRole, topicsOf } from "./mentions";
import { belongs, fitOf, holdsKeyTerm, type Point, type Profile } from "./profile";
import { fitSpace, type Material } from "./space";
import { centreOf, dot, groupBy, rankBy, type Vector } from "./vectors";

/** The graph takes time by the square of its points, and more of them find no more themes. */
const MAX_POINTS = 5_000;
/** One sentence adds a theme to its row only if it fits about as well as most, or long rows would be in every theme. */
const MIN_SENTENCE_FIT = 0.95;
/** A sentence that only sets the scene can stand for a problem, if it fits far better, but never for praise. */
const UNSTATED_COST = { problem: 0.25, strength: Number.POSITIVE_INFINITY };

export interface Member {
  /** The row's sentence that is most about the theme. */
  statement: Statement;
  fit: number;
  /** Whether the row as a whole is about the theme, or only raises it. */
  main: boolean;
}

export interface Cluster {
  role: Role;
  /** One for each row, the most typical first. */
  members: Member[];
  /** Among the clusters of its role. */
  centre: Vector;
  /** Where the encoder would put a text that sums it up. */
  meaning: Vector;
}

/** Groups the mentions, which must be in random order. What fits no group is left out. */
export async function findClusters(
  mentions: Mention[],
  role: Role,
  material: Material,
): Promise<{ clusters: Cluster[]; closeness: number }> {
  if (mentions.length < MIN_ROWS) return { clusters: [], closeness: 0 };
  const copies = [...groupBy(mentions, (mention) => mention.map(({ slot }) => slot).join()).values()];
  // Many copies of one text would be each other's only neighbours.
  const varied = copies.flatMap((same) => same.slice(0, MIN_ROWS)).slice(0, MAX_POINTS);
  const space = await fitSpace(varied, material);
  const place = (mention: Mention): Point => ({
    mention,
    topics: topicsOf(mention),
    vector: space.placeOf(mention),
  });
  const groups = await findGroups(varied.map(place), role, { ...material, closeness: space.closeness });

  const homes = new Map(groups.flatMap((group) => group.points.map(({ mention }) => [mention, group])));
  const nearestTo = ({ vector }: Point) => rankBy(groups, ({ centre }) => dot(vector, centre)).slice(0, 1);
  const sentenceFit = (group: Profile, one: Point) =>
    fitOf(group, one) - (statesRole(one.mention, role) ? 0 : UNSTATED_COST[role]);
  const members = new Map(groups.map((group): [Profile, Member[]] => [group, []]));
  for (const same of copies) {
    const [mention = []] = same;
    const whole = place(mention);
    const main = homes.get(mention) ?? nearestTo(whole).find((group) => belongs(group, whole));
    const sentences = mention.length === 1 ? [whole] : mention.map((statement) => place([statement]));
    const raised = sentences
      .filter((one) => one !== whole)
      .flatMap((one) =>
        nearestTo(one).filter(
          (group) => holdsKeyTerm(group, one) && sentenceFit(group, one) >= MIN_SENTENCE_FIT,
        ),
      );
    for (const group of new Set([...(main ? [main] : []), ...raised])) {
      const fits = sentences.map((one) => sentenceFit(group, one));
      const fit = Math.max(...fits);
      for (const statement of same.flatMap((copy) => copy[fits.indexOf(fit)] ?? [])) {
        members.get(group)?.push({ statement, fit, main: group === main });
      }
    }
  }
  const clusters = Array.from(members, ([{ centre, points }, own]) => ({
    role,
    members: rankBy(own, ({ fit }) => fit),
    centre,
    meaning: centreOf(points.map(({ mention }) => space.meaningOf(mention))),
  }));
  return { clusters, closeness: space.closeness };
}
