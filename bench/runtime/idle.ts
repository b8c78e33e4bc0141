// What a server costs once its last run has ended.
import { setTimeout as sleep } from "node:timers/promises";
import { awaitSuccess } from "../runlens";
import { printTable, whole } from "../table";
import { type Installation, withInstallation } from "./installation";
import { coresDuring, memoryOf } from "./processes";
import { shareOfCore, type Target } from "./targets";

const SCRIPT = { reads: 1, linesPerRead: 10 };
// V8 goes on compiling and collecting for a while after a start.
const SETTLE_MS = 30_000;
const MEASURE_MS = 30_000;
const MOST_CORES = 0.02;

export function idle(scale: number): Promise<Target[]> {
  return withInstallation("embedded", SCRIPT, (embedded) =>
    withInstallation("postgres", SCRIPT, async (shared) => {
      const ours = [
        { name: "`serve`, embedded", pid: await serveOneRun(embedded) },
        { name: "`serve`, on Postgres", pid: await serveOneRun(shared) },
        { name: "`worker`", pid: (await shared.worker()).pid },
      ];
      const pids = [...ours.map(({ pid }) => pid), await shared.postgresPid()];
      await sleep(SETTLE_MS * scale);
      const cores = await coresDuring(pids, () => sleep(MEASURE_MS * scale));
      printTable(
        "Idle",
        ["Process", "CPU", "MB"],
        [
          ...ours.map(({ name, pid }, at) => [name, shareOfCore(cores[at]), whole(memoryOf(pid).megabytes)]),
          ["Postgres, under those two", shareOfCore(cores.at(-1))],
        ],
      );
      return ours.map(({ name }, at) => ({
        what: `Idle ${name}`,
        target: "under 2% of a core",
        measured: shareOfCore(cores[at]),
        met: (cores[at] ?? 1) < MOST_CORES,
      }));
    }),
  );
}

async function serveOneRun(installation: Installation): Promise<number> {
  const { api, pid } = await installation.serve();
  for (const id of (await installation.startRuns(api, 1)).runs) await awaitSuccess(api, id);
  return pid;
}
