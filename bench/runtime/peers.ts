// What a turn costs in RunLens and in other runtimes, side by side in the same rounds.
import { execFileSync } from "node:child_process";
import { loadavg } from "node:os";
import { z } from "zod";
import type { Options } from "../options";
import { printTable, whole } from "../table";
import { withHarness } from "./peer-harness";
import { printTargets, type Target } from "./targets";

const RUNTIMES = {
  floor: "Floor, which stores nothing",
  durable_floor: "Durable floor",
  dbos: "DBOS",
  langgraph: "LangGraph",
  runlens: "RunLens",
};
const ROUNDS = 9;
const LONG_RUN = 200;
const TIMES_THE_FLOOR = 1.5;

const timingSchema = z.object({
  ms: z.number(),
  cpu: z.number(),
  runsPerS: z.number(),
  msSamples: z.array(z.number()),
  cpuSamples: z.array(z.number()),
});
const bytesSchema = z.object({ walMB: z.number(), sentMB: z.number(), writeTxns: z.number() });
type Timings = Map<string, z.infer<typeof timingSchema>>;

export async function peers({ folder, node = process.execPath, rounds = ROUNDS }: Options): Promise<void> {
  const { short, long, concurrent, bytes } = await withHarness(
    { folder, node, runtimes: Object.keys(RUNTIMES) },
    async (measure) => ({
      short: await measure("n20", rounds, timingSchema),
      long: await measure("n200", rounds, timingSchema),
      concurrent: await measure("concurrent", rounds, timingSchema),
      bytes: await measure("bytes", 1, bytesSchema),
    }),
  );
  const version = execFileSync(node, ["--version"], { encoding: "utf8" }).trim();
  printTable(
    `A turn, on Node ${version}: medians of ${rounds} rounds, at a load of ${loadavg()[1]?.toFixed(1)}`,
    [
      "Runtime",
      "ms, 20 turns",
      "ms, 200 turns",
      "CPU ms, 20 turns",
      "CPU ms, 200 turns",
      "Runs a second, 50 at a time",
      "Commits, 200 turns",
      "Log MB, 200 turns",
      "Sent MB, 200 turns",
    ],
    Object.entries(RUNTIMES).map(([name, title]) => [
      title,
      ...(["ms", "cpu"] as const).flatMap((unit) =>
        [short, long].map((of) => of.get(name)?.[unit].toFixed(2)),
      ),
      whole(concurrent.get(name)?.runsPerS),
      whole(bytes.get(name)?.writeTxns),
      bytes.get(name)?.walMB.toFixed(2),
      bytes.get(name)?.sentMB.toFixed(2),
    ]),
  );

  const { walMB, writeTxns } = bytesSchema.parse(bytes.get("runlens"));
  const commits = writeTxns / LONG_RUN;
  const throughput = 1 / ratio(concurrent, "dbos", "msSamples");
  printTargets("RunLens against its targets for a turn", [
    ...turnTargets(short, 20),
    ...turnTargets(long, LONG_RUN),
    // A run's start and end take a few more.
    { what: "Commits for a turn", target: "2", measured: commits.toFixed(2), met: commits < 2.1 },
    { what: "Log for 200 turns", target: "under 1 MB", measured: `${walMB.toFixed(2)} MB`, met: walMB < 1 },
    {
      what: "Runs a second, 50 at a time",
      target: "above DBOS",
      measured: `${throughput.toFixed(2)} × DBOS`,
      met: throughput > 1,
    },
  ]);
}

function turnTargets(timings: Timings, turns: number): Target[] {
  return (["msSamples", "cpuSamples"] as const).flatMap((samples) => {
    const what = `${samples === "msSamples" ? "Time" : "CPU"}, ${turns} turns`;
    const [toDbos, toFloor] = [ratio(timings, "dbos", samples), ratio(timings, "durable_floor", samples)];
    return [
      { what, target: "below DBOS", measured: `${toDbos.toFixed(2)} × DBOS`, met: toDbos < 1 },
      {
        what,
        target: `at most ${TIMES_THE_FLOOR} × the durable floor`,
        measured: `${toFloor.toFixed(2)} ×`,
        met: toFloor <= TIMES_THE_FLOOR,
      },
    ];
  });
}

/** RunLens over the peer in each round, so that a change of load cancels out, and the median of those. */
function ratio(timings: Timings, peer: string, samples: "msSamples" | "cpuSamples"): number {
  const samplesOf = (name: string) => timingSchema.parse(timings.get(name))[samples];
  const theirs = samplesOf(peer);
  const ratios = samplesOf("runlens").map((ours, round) => ours / (theirs[round] ?? Number.NaN));
  return ratios.sort((a, b) => a - b)[ratios.length >> 1] ?? Number.NaN;
}
