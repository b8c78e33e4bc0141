// What Postgres itself spends on a turn and on a run, told apart by running short runs and long ones.
import { printTable, whole } from "../table";
import { withInstallation } from "./installation";
import { cpuSecondsOf } from "./processes";
import type { Target } from "./targets";

const SHORT = { runs: 300, reads: 0 };
const LONG = { runs: 100, reads: 40 };

export async function postgres(scale: number): Promise<Target[]> {
  const script = { reads: SHORT.reads, linesPerRead: 10 };
  return withInstallation("postgres", script, async (installation) => {
    const [server, worker] = [await installation.serve(), await installation.worker()];
    const pid = await installation.postgresPid();
    const totals = async () => [
      1000 * cpuSecondsOf(pid),
      await installation.number("SELECT pg_snapshot_xmax(pg_current_snapshot())"),
      await installation.number("SELECT (pg_current_wal_insert_lsn() - '0/0') / 1000"),
      await installation.number("SELECT pg_database_size(current_database()) / 1000.0"),
      1000 * (cpuSecondsOf(server.pid) + cpuSecondsOf(worker.pid)),
    ];
    const perRun = async ({ runs, reads }: typeof SHORT) => {
      const count = Math.ceil(runs * scale);
      script.reads = reads;
      const before = await totals();
      await installation.startRuns(server.api, count);
      await installation.untilAllSucceed();
      return (await totals()).map((total, at) => (total - (before[at] ?? 0)) / count);
    };
    // Warms both programs up.
    await perRun({ runs: 100, reads: 10 });
    const [short, long] = [await perRun(SHORT), await perRun(LONG)];
    const turn = long.map((each, at) => (each - (short[at] ?? 0)) / LONG.reads);
    const [cpuMs = Number.NaN] = turn;
    printTable(
      `Postgres's share: one of its cores serves about ${whole(1000 / cpuMs)} turns a second`,
      ["", "Postgres CPU, ms", "Commits", "Log, KB", "Tables, KB", "RunLens CPU, ms"],
      [
        ["The shortest run: two turns, two documents", ...short.map((each) => each.toFixed(1))],
        ["Each further turn, with 1 KB of result", ...turn.map((each) => each.toFixed(2))],
      ],
    );
    return [];
  });
}
