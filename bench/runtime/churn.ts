// Runs that are created and deleted on the embedded database, which has no autovacuum.
import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { ApiClient } from "@/server/cli/api-client";
import { printTable, whole } from "../table";
import { type Installation, withInstallation } from "./installation";
import { memoryOf } from "./processes";
import type { Target } from "./targets";

const RUNS = 10_000;
const RUNS_PER_FILE = 50;
const STRETCHES = 5;
const MOST_MEMORY_GROWTH = 1.1;
// The audit trail keeps two entries for each run, and the daily budget one row for two days.
const MOST_BYTES_PER_RUN = 1000;

const listSchema = z.object({ runs: z.array(z.object({ status: z.string() })) });

export function churn(scale: number): Promise<Target[]> {
  const filesPerStretch = Math.ceil((RUNS * scale) / STRETCHES / RUNS_PER_FILE);
  const runsPerStretch = filesPerStretch * RUNS_PER_FILE;
  return withInstallation("embedded", { reads: 0, linesPerRead: 10 }, async (installation) => {
    const { api, pid } = await installation.serve();
    const folder = path.join(installation.home, "database");
    const stretches = [];
    for (let stretch = 1; stretch <= STRETCHES; stretch += 1) {
      const most = { memory: 0, tables: 0, log: 0 };
      const start = performance.now();
      for (let file = 0; file < filesPerStretch; file += 1) {
        await createAndDelete(installation, api);
        most.memory = Math.max(most.memory, memoryOf(pid).megabytes);
        most.tables = Math.max(most.tables, megabytesIn(path.join(folder, "base")));
        most.log = Math.max(most.log, megabytesIn(path.join(folder, "pg_wal")));
      }
      const perSecond = runsPerStretch / ((performance.now() - start) / 1000);
      stretches.push({ runs: stretch * runsPerStretch, ...most, perSecond });
      console.error(`${whole(stretch * runsPerStretch)} runs have come and gone.`);
    }
    printTable(
      "Runs created and deleted on the embedded database: the most in each stretch",
      ["Runs so far", "Memory, MB", "Tables, MB", "Log, MB", "Runs a second"],
      stretches.map(({ runs, memory, tables, log, perSecond }) => [
        whole(runs),
        whole(memory),
        tables.toFixed(1),
        whole(log),
        perSecond.toFixed(1),
      ]),
    );

    // The first stretch fills the caches.
    const [early, last] = [stretches[1], stretches.at(-1)];
    if (!early || !last) throw new Error("There are too few stretches to compare.");
    const growth = last.memory / early.memory;
    const bytesPerRun = (1e6 * (last.tables - early.tables)) / (last.runs - early.runs);
    const over = `from ${whole(early.runs)} to ${whole(last.runs)} runs`;
    return [
      {
        what: `Memory ${over}`,
        target: `at most ${MOST_MEMORY_GROWTH} ×`,
        measured: `${growth.toFixed(2)} ×`,
        met: growth <= MOST_MEMORY_GROWTH,
      },
      {
        what: `Tables ${over}`,
        target: "under 1 KB more for each run",
        measured: `${whole(bytesPerRun)} bytes`,
        met: bytesPerRun < MOST_BYTES_PER_RUN,
      },
    ];
  });
}

/** Deleting a file deletes its runs. */
async function createAndDelete(installation: Installation, api: ApiClient): Promise<void> {
  const { file } = await installation.startRuns(api, RUNS_PER_FILE);
  const statuses = async () =>
    (await api.get(`/api/runs?limit=${RUNS_PER_FILE + 1}`, listSchema)).runs.map(({ status }) => status);
  let now = await statuses();
  for (; now.includes("queued") || now.includes("running"); now = await statuses()) await sleep(200);
  if (now.length !== RUNS_PER_FILE || now.some((status) => status !== "succeeded"))
    throw new Error(`Expected ${RUNS_PER_FILE} runs that succeeded, and found: ${now}`);
  const headers = { authorization: `Bearer ${installation.token}` };
  const response = await fetch(`${api.url}/api/files/${file}`, { method: "DELETE", headers });
  if (!response.ok) throw new Error(`A deletion was refused: ${await response.text()}`);
}

function megabytesIn(folder: string): number {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const sizeOf = (name: string) => statSync(path.join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  return names.reduce((bytes, name) => bytes + sizeOf(name), 0) / 1e6;
}
