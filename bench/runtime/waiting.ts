// One worker, and many runs that each have a conversation behind them and wait for the model's next reply.
import { setTimeout as sleep } from "node:timers/promises";
import { printTable, whole } from "../table";
import { gate, until, withInstallation } from "./installation";
import { coresDuring, memoryOf } from "./processes";
import { shareOfCore, type Target } from "./targets";

const RUNS = 1000;
const READS = 4;
const MOST_MEGABYTES = 1000;

export async function waiting(scale: number): Promise<Target[]> {
  const runs = Math.ceil(RUNS * scale);
  const slowReply = gate();
  let [workerIsAlone, held] = [false, 0];
  const before = (turn: number) => {
    if (workerIsAlone && turn !== READS) return undefined;
    if (workerIsAlone) held += 1;
    return slowReply.opened;
  };
  return withInstallation("postgres", { reads: READS, linesPerRead: 75, before }, async (installation) => {
    // The server has a worker too, so it only queues the runs, and hands them over as it stops.
    const server = await installation.serve();
    await installation.startRuns(server.api, runs);
    await server.stop();
    workerIsAlone = true;
    const { pid } = await installation.worker();
    await until(() => held >= runs);
    const [cores] = await coresDuring([pid], () => sleep(10_000 * scale));
    const { megabytes } = memoryOf(pid);
    slowReply.open();
    await installation.untilAllSucceed();
    const { peakMegabytes } = memoryOf(pid);

    printTable(
      "One worker, with runs that wait on the model",
      ["Runs waiting at once", "MB while they wait", "Peak MB, to their end", "CPU while they wait"],
      [[whole(held), whole(megabytes), whole(peakMegabytes), shareOfCore(cores)]],
    );
    return [
      {
        what: `A worker with ${whole(runs)} waiting runs`,
        target: "under 1 GB",
        measured: `${whole(peakMegabytes)} MB`,
        met: peakMegabytes < MOST_MEGABYTES,
      },
    ];
  });
}
