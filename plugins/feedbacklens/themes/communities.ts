import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { indexVectors, type Vector } from "./vectors";

const MIN_COSINE = 0.2;
// Above 1, so that in a large file a broad topic falls into its separate problems. Look-alikes are merged afterwards.
const RESOLUTION = 2;

/** A fixed sequence, so that one file always gives one result. */
export function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Groups the vectors, by their positions, with Louvain on the graph of nearest neighbours. */
export function findCommunities(vectors: Vector[]): number[][] {
  const neighbours = Math.min(30, Math.max(5, Math.round(Math.sqrt(vectors.length) / 2)));
  const cosinesWith = indexVectors(vectors);
  const graph = new UndirectedGraph<Record<string, never>, { weight: number }>();
  vectors.forEach((vector, node) => {
    const near: { other: number; cosine: number }[] = [];
    cosinesWith(vector).forEach((cosine, other) => {
      if (cosine >= MIN_COSINE && other !== node) near.push({ other, cosine });
    });
    for (const { other, cosine } of near.sort((a, b) => b.cosine - a.cosine).slice(0, neighbours)) {
      // A link that both ends choose counts twice.
      graph.updateEdge(node, other, ({ weight = 0 }) => ({ weight: weight + cosine }));
    }
  });
  if (graph.size === 0) return [];
  const resolution = Math.min(RESOLUTION, 1 + vectors.length / 300);
  const communities = new Map<number, number[]>();
  for (const [node, community] of Object.entries(louvain(graph, { resolution, rng: seededRandom() }))) {
    const members = communities.get(community) ?? [];
    members.push(Number(node));
    communities.set(community, members);
  }
  return [...communities.values()];
}
