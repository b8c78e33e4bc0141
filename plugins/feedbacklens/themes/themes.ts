import type { AnnotatedRow } from "../language";
import { plainText, termsOf } from "../language/words";
import type { Role } from "../vocabulary";
import { type Cluster, findClusters } from "./clusters";
import { MIN_ROWS } from "./groups";
import { mentionsOf } from "./mentions";
import { mergeClosest } from "./merge";
import { namesFor } from "./naming";
import { type Material, PARAPHRASE } from "./space";
import { centreOf, dot, groupBy, rankBy, type Vector, vectorAt } from "./vectors";
import type { Encoder } from "./wording";

/** Of the rows that say something. In a file of complaints, a handful that read as praise are more likely misread. */
const MIN_STRENGTH_SHARE = 0.01;
/**
 * Two themes are one if their centres and their names are both this alike. Among stock questions,
 * where any row has close neighbours, they must be closer than those by the margin.
 */
const DUPLICATE = { likeness: 0.64, margin: 0.12 };
/** Names this alike say the same if one only adds words to the other, however differently the rows put it. */
const REWORDED = 0.7;

export interface Theme extends Cluster {
  name: string;
}

/** The themes of one role, the largest first. No two have names of the same terms. */
export async function findThemes(rows: AnnotatedRow[], role: Role, material: Material): Promise<Theme[]> {
  const specific = rows.filter((row) => row.specific);
  const fewest = Math.max(MIN_ROWS, role === "strength" ? specific.length * MIN_STRENGTH_SHARE : 0);
  // Praise that only ever comes in passing, among complaints, is no strength.
  const witnesses = new Set(
    specific.filter(({ kind }) => role === "problem" || kind === "praise").map(({ index }) => index),
  );
  const { clusters, closeness } = await findClusters(mentionsOf(specific, role), role, material);
  const named: Named[] = [];
  for (const cluster of clusters) named.push(await nameOf(cluster, material.encoder));
  const distinct = mergeClosest(named, {
    likeness: (a, b) => likenessOf(a, b, closeness),
    join,
    least: Math.max(DUPLICATE.likeness, closeness + DUPLICATE.margin),
  });

  const themes: Theme[] = [];
  for (const cluster of rankBy(distinct, ({ members }) => members.length)) {
    if (cluster.members.filter(({ statement }) => witnesses.has(statement.index)).length < fewest) continue;
    const names = cluster.names ?? (await namesFor(cluster, material.encoder));
    const name = names.find((one) => themes.every((theme) => gistOf(theme.name) !== gistOf(one)));
    if (name) themes.push({ ...cluster, name });
  }
  return themes;
}

interface Named extends Cluster {
  /** Null once it has grown, and must be named again. */
  names: string[] | null;
  nameVector: Vector;
}

async function nameOf(cluster: Cluster, encoder: Encoder): Promise<Named> {
  const names = await namesFor(cluster, encoder);
  // The best few together, since which of them is first is partly chance.
  const best = names.slice(0, 3);
  const vectors = await encoder.embed(best);
  return { ...cluster, names, nameVector: centreOf(best.map((_, at) => vectorAt(vectors, at))) };
}

function likenessOf(a: Named, b: Named, closeness: number): number {
  const byName = dot(a.nameVector, b.nameVector);
  // Among stock questions, one more word makes another question.
  const reworded = closeness < PARAPHRASE && byName >= REWORDED && (addsTo(a, b) || addsTo(b, a));
  return reworded ? byName : Math.min(byName, dot(a.centre, b.centre));
}

/** Whether the first one's name holds every term of the second's. */
function addsTo(longer: Named, shorter: Named): boolean {
  const termsIn = ({ names }: Named) => termsOf(plainText(names?.[0] ?? ""));
  const [all, some] = [termsIn(longer), termsIn(shorter)];
  return some.length > 0 && some.every((term) => all.includes(term));
}

function join(a: Named, b: Named): Named {
  const between = (key: "centre" | "meaning" | "nameVector") => centreOf([a[key], b[key]]);
  const all = rankBy([...a.members, ...b.members], ({ fit }) => fit);
  const members = [...groupBy(all, ({ statement }) => statement.index).values()].flatMap((same) =>
    same.slice(0, 1).map((best) => ({ ...best, main: same.some(({ main }) => main) })),
  );
  const vectors = {
    centre: between("centre"),
    meaning: between("meaning"),
    nameVector: between("nameVector"),
  };
  return { role: a.role, members, names: null, ...vectors };
}

const gistOf = (name: string) => [...new Set(termsOf(plainText(name)))].sort().join();
