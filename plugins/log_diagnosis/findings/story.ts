import { type Facts, isError, isProblem } from "../analysis";
import type { Axis } from "./axis";
import { sum } from "./bursts";
import { byRank, byWeight, firstOf, type Happening, isFailure, isTrouble, weight } from "./happening";
import type { History } from "./histories";
import { incidentAround, OPENING } from "./incident";

const MIN_STEADY = 15;
// With more, falling silent is what this log does.
const MAX_SILENCES = 3;
const PERSISTENT_SHARE = 0.1;

export interface Story {
  verdict: Facts["verdict"];
  lead?: Happening;
  peak?: Happening;
  /** Each list has the most telling first. */
  sequence: Happening[];
  elsewhere: Happening[];
}

/** Picks the worst thing in the log, and gathers what came shortly before it and with it. */
export function storyOf(histories: History[], silences: Happening[], axis: Axis): Story {
  const bursts = histories
    .flatMap((history) =>
      history.bursts.map((burst): Happening => ({ kind: "burst", history, rank: burst.from, burst })),
    )
    .sort(byWeight);
  const firsts = histories
    .filter(
      ({ level, background, first, bursts }) => isProblem(level) && !background && bursts[0]?.from !== first,
    )
    .map(firstOf)
    .sort(byWeight);
  // In a log of phases, such as a build's, it is no news that a message comes in a rush and stops.
  const isSteady = histories.some(
    ({ level, background, ranks }) => !isProblem(level) && background && ranks.length >= MIN_STEADY,
  );
  const stops = histories
    .flatMap((history): Happening[] =>
      isSteady && history.stop
        ? [{ kind: "stop", history, rank: history.stop.after, until: history.stop.until }]
        : [],
    )
    .sort(byWeight);
  const troubles = [...bursts.filter(isTrouble), ...firsts].sort(byWeight);
  const changes = [
    ...(silences.length <= MAX_SILENCES ? silences : []),
    ...stops,
    ...bursts.filter((each) => isSteady && !isTrouble(each)),
  ];
  const apartFrom = (sequence: Happening[]) => {
    const told = new Set(sequence);
    return [...troubles, ...changes].filter((each) => !told.has(each));
  };

  // Warnings that are over as soon as the log has opened are those of a program warming up.
  const peak = troubles.find((each) =>
    isFailure(each)
      ? each.burst || each.history.bursts.length === 0
      : each.burst && axis.at(each.burst.to) > OPENING * axis.length,
  );
  const steady = histories.filter(({ level, background }) => isError(level) && background);
  const [chronic] = steady.map(firstOf).sort(byWeight);
  const persists =
    chronic?.history.level === "fatal" ||
    sum(steady, ({ ranks }) => ranks.length) >= PERSISTENT_SHARE * axis.lastRank;
  if (chronic && persists && !peak?.burst && (!peak || weight(chronic) > weight(peak))) {
    return {
      verdict: "persistent",
      lead: chronic,
      peak: chronic,
      sequence: [chronic],
      elsewhere: apartFrom([]),
    };
  }
  if (!peak) {
    const sequence = stops.filter(({ until }) => until === null).sort(byRank);
    const [lead] = sequence;
    return {
      verdict: lead ? "stopped" : "healthy",
      lead,
      peak: lead,
      sequence,
      elsewhere: apartFrom(sequence),
    };
  }

  const { verdict, lead, sequence } = incidentAround(peak, { troubles, changes, histories }, axis);
  return { verdict, lead, peak, sequence, elsewhere: apartFrom(sequence) };
}
