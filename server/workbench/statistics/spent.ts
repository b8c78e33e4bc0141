import type { Run } from "../../store/generated/client";
import type { Spent } from "../api";

function sumSpent(parts: Spent[]): Spent {
  const sum = (name: keyof Spent) => parts.reduce((total, part) => total + part[name], 0);
  return { tokens: sum("tokens"), cost: sum("cost"), unpricedTokens: sum("unpricedTokens") };
}

type Counters = Pick<Run, "modelTokens" | "modelCost" | "cheapTokens" | "cheapCost">;

export function spentBy(runs: Counters[]): Spent {
  const part = (tokens: number, cost: number | null) => ({
    tokens,
    cost: cost ?? 0,
    unpricedTokens: cost === null ? tokens : 0,
  });
  return sumSpent(
    runs.flatMap((run) => [part(run.modelTokens, run.modelCost), part(run.cheapTokens, run.cheapCost)]),
  );
}
