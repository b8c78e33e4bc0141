import { isProblem } from "../analysis";
import type { Axis } from "./axis";
import { byRank, byWeight, type Happening, isFailure } from "./happening";
import type { History } from "./histories";

const MAX_RARE = 5;
// At a log's start every pattern is new.
export const OPENING = 0.03;
// From this many earlier one-offs on, one more is no surprise.
const COMMONPLACE = 3;

interface Candidates {
  /** Bursts and first occurrences of errors and warnings. */
  troubles: Happening[];
  /** Silences, and the stops and bursts of routine patterns. */
  changes: Happening[];
  histories: History[];
}

/** What came shortly before the peak and with it, the most telling first, and which of it leads. */
export function incidentAround(peak: Happening, { troubles, changes, histories }: Candidates, axis: Axis) {
  const at = ({ rank }: Happening) => axis.at(rank);
  const core = overlapping(
    peak,
    troubles.filter(({ burst }) => burst),
    axis,
  );
  const start = at(core[0] ?? peak);
  const failing = at(core.find(isFailure) ?? peak);
  const end = core.reduce((most, each) => Math.max(most, endOf(each, axis)), 0);
  const since = (from: number) => (each: Happening) => at(each) >= from && at(each) <= end + axis.reach / 5;

  /** Those of a kind that are near enough to `mark`. The commoner they were before it, the nearer they must be. */
  const near = (mark: number, peers: Happening[]) => {
    const earlier = peers.filter(
      (each) => at(each) > OPENING * axis.length && at(each) < mark - axis.reach,
    ).length;
    if (earlier < COMMONPLACE) return peers.filter(since(mark - axis.reach));
    const radius = Math.min(axis.reach, (mark - axis.reach) / (10 * earlier));
    return peers.filter((each) => Math.abs(at(each) - mark) <= radius);
  };
  const nearest = (mark: number, list: Happening[], most: number) =>
    list.toSorted((a, b) => Math.abs(at(a) - mark) - Math.abs(at(b) - mark)).slice(0, most);

  const firsts = troubles.filter(({ burst }) => !burst);
  const errors = near(failing, firsts.filter(isFailure));
  const warnings = near(
    start,
    firsts.filter((each) => !isFailure(each)),
  );
  const trouble = [...new Set([...core, ...errors, ...warnings])].sort(byWeight);
  const inOrder = trouble.toSorted(byRank);
  const isIncident = trouble.some(({ burst, history }) => burst || history.level === "fatal");

  // A rare error ahead of the flood says most. Failing that, a warning ahead of it says more than the flood.
  const firstError = runUpTo(failing, inOrder.filter(isFailure), axis);
  const isRare = ({ history }: Happening) =>
    history !== peak.history &&
    (history.bursts.length === 0 || 10 * history.ranks.length <= peak.history.ranks.length);
  const opener = inOrder.find((each) => each === firstError || !isFailure(each));
  const lead = (firstError && (!isIncident || isRare(firstError)) ? firstError : opener) ?? peak;

  const onset = Math.min(at(lead), start);
  const rare = rareRoutine(histories, axis);
  const ahead = [...new Set([...near(onset, rare), ...near(failing, rare)])].filter(
    ({ rank }) => rank < peak.rank,
  );
  const ending = peak.burst ? near(end, rare).filter(({ rank }) => rank > peak.rank) : [];
  const coinciding = changes.filter(since(onset - axis.reach));
  const sequence = new Set([
    ...[lead, peak, ...inOrder.slice(0, 3), ...nearest(at(lead), ahead, 3)],
    ...[...trouble.slice(0, 4), ...coinciding.slice(0, 3), ...nearest(end, ending, 2)],
    ...trouble,
    ...coinciding,
  ]);
  return { verdict: isIncident ? "incident" : "errors", lead, sequence: Array.from(sequence) } as const;
}

const endOf = ({ burst, rank }: Happening, axis: Axis) => axis.at(burst?.to ?? rank);

/** The first of the errors that run up to `mark`, leaving out those that stand far apart from the later ones. */
function runUpTo(mark: number, errors: Happening[], axis: Axis): Happening | undefined {
  let first: Happening | undefined;
  for (const each of errors.toReversed()) {
    const covered = first && !first.burst ? mark - axis.at(first.rank) : -1;
    if (covered >= 0 && mark - axis.at(each.rank) > Math.max(6 * covered, axis.reach / 3)) break;
    first = each;
  }
  return first;
}

/** The peak, and the bursts that touch it or one another. */
function overlapping(peak: Happening, bursts: Happening[], axis: Axis): Happening[] {
  let chain: Happening[] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const each of [...new Set([peak, ...bursts])].sort(byRank)) {
    if (axis.at(each.rank) > end + axis.reach / 3) {
      if (chain.includes(peak)) break;
      chain = [];
    }
    chain.push(each);
    end = Math.max(end, endOf(each, axis));
  }
  return chain;
}

/** Entries such as a deploy, a reload or a failover. */
function rareRoutine(histories: History[], axis: Axis): Happening[] {
  const most = Math.min(MAX_RARE, 1 + axis.lastRank / 100);
  return histories
    .filter(({ level, ranks, background }) => !isProblem(level) && !background && ranks.length <= most)
    .flatMap((history) =>
      [...history.ranks].map(
        (rank): Happening => ({ kind: rank === history.first ? "first" : "rare", history, rank }),
      ),
    )
    .filter(({ rank }) => axis.at(rank) > OPENING * axis.length);
}
