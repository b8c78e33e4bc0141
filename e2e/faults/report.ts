import { printTable, whole } from "@/bench/table";
import { latestBrief } from "@/server/runtime/events";
import type { Outcome } from "./fault-run";
import { FAULTS } from "./faults";
import type { Records, Struck } from "./records";

const VIOLATIONS_SHOWN = 10;
/** Workers need this long after an outage to show that they are alive. */
const AFTERMATH_MS = 5000;

export function printReport(seed: number, { records, verdicts, whyNoDisk }: Outcome): void {
  const { faults, visits, runs } = records;
  const row = (name: string, struck: Struck[], times: number[]) => {
    const seconds = (share: number) =>
      times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]?.toFixed(1);
    const hits = struck.filter(({ hitWork }) => hitWork);
    return [
      name,
      whole(struck.length),
      whole(hits.length),
      whole(times.length || undefined),
      seconds(0.5),
      seconds(1),
    ];
  };
  const minutes = (Math.max(...faults.map(({ until }) => until)) - (faults[0]?.from ?? 0)) / 60_000;
  printTable(
    `${faults.length} faults in ${minutes.toFixed(1)} minutes, seed ${seed}`,
    ["Fault", "Times", "Hit work in flight", "Takeovers timed", "Median, s", "Longest, s"],
    [
      ...FAULTS.map(({ kind }) => {
        const struck = faults.filter((fault) => fault.kind === kind);
        return row(
          kind,
          struck,
          struck.flatMap((fault) => takeoverSeconds(fault, records)),
        );
      }),
      row("All", faults, []),
    ],
  );
  const inDoubt = runs
    .flatMap(({ events }) => events)
    .filter(({ data }) => "outcomeUnknown" in data && data.outcomeUnknown);
  const reconnections = visits.reduce((sum, { connections }) => sum + Math.max(0, connections - 1), 0);
  console.log(
    whyNoDisk
      ? `THE FULL DISK WAS LEFT OUT, since no tmpfs could be mounted: ${whyNoDisk}`
      : "The full disk was a tmpfs that held the whole cluster, filled to its last byte.",
    `Calls in doubt that were put to a person: ${inDoubt.length}. Reconnections of live streams: ${whole(reconnections)}.\n`,
  );
  printTable(
    "Checks",
    ["Claim", "Checked on", "Violations"],
    verdicts.map(({ claim, checked, things, violations }) => [
      claim,
      `${whole(checked)} ${things}`,
      whole(violations.length),
    ]),
  );
  for (const { violations } of verdicts)
    for (const line of violations.slice(0, VIOLATIONS_SHOWN)) console.log(`- ${line}`);
}

/**
 * From a fault to the next claim, for each run that its process was asking the model about, and that another
 * worker then took. None is timed across a fault of the database, during which nobody could.
 */
export function takeoverSeconds({ from, goals, process }: Struck, { runs, faults }: Records): number[] {
  const outages = faults.filter(
    (fault) => FAULTS.find(({ kind }) => kind === fault.kind)?.strikes === "database",
  );
  return runs.flatMap(({ events }) => {
    if (!goals.includes(latestBrief(events)?.goal ?? "")) return [];
    const changes = events.filter(({ type }) => type.startsWith("run.") && type !== "run.released");
    const index = changes.findLastIndex(({ at }) => Date.parse(at) <= from);
    const [held, next] = [changes[index], changes[index + 1]];
    if (held?.type !== "run.claimed" || next?.type !== "run.claimed" || held.data.worker === next.data.worker)
      return [];
    const at = Date.parse(next.at);
    const wasStruckAgain = faults.some(
      (later) => later.process === process && later.from > from && later.from < at,
    );
    if (wasStruckAgain || outages.some((outage) => outage.from < at && outage.until + AFTERMATH_MS > from))
      return [];
    return (at - from) / 1000;
  });
}
