import { isError, isProblem, type Level, type LogEvent } from "../analysis";
import type { Surge } from "./bursts";
import type { History } from "./histories";

const WEIGHTS: Record<Level, number> = { debug: 0.01, info: 0.01, warning: 1, error: 20, fatal: 500 };

/** A `LogEvent`, by ranks. */
export interface Happening {
  kind: LogEvent["kind"];
  history: History;
  rank: number;
  until?: number | null;
  burst?: Surge;
}

export const weight = ({ history, burst }: Happening) =>
  WEIGHTS[history.level] * (burst?.count ?? history.ranks.length);
export const byWeight = (a: Happening, b: Happening) => weight(b) - weight(a) || a.rank - b.rank;
export const byRank = (a: Happening, b: Happening) => a.rank - b.rank;
export const firstOf = (history: History): Happening => ({ kind: "first", history, rank: history.first });
export const isTrouble = ({ history }: Happening) => isProblem(history.level);
export const isFailure = ({ history }: Happening) => isError(history.level);
