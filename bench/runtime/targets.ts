import { printTable } from "../table";

export interface Target {
  what: string;
  target: string;
  measured: string;
  met: boolean;
}

/** A miss also fails the command. */
export function printTargets(title: string, targets: Target[]): void {
  printTable(
    title,
    ["", "Target", "Measured", "Result"],
    targets.map(({ what, target, measured, met }) => [what, target, measured, met ? "met" : "**missed**"]),
  );
  if (targets.some(({ met }) => !met)) process.exitCode = 1;
}

export const shareOfCore = (cores = Number.NaN) => `${(100 * cores).toFixed(1)}%`;
