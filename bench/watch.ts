import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const PAUSE_MS = 250;

/** Measures again and again until the work is done, and gives the readings in ascending order. */
export async function readingsDuring(
  work: Promise<unknown>,
  measure: () => Promise<number>,
): Promise<number[]> {
  const readings: number[] = [];
  const done = work.then(() => true);
  const watch = async () => {
    do readings.push(await measure());
    while (!(await Promise.race([done, sleep(PAUSE_MS, false)])));
  };
  await Promise.all([done, watch()]);
  return readings.sort((a, b) => a - b);
}

/** The resident memory of a process and its children, among which is ONNX Runtime's. */
export async function megabytesOf(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  let kibibytes = 0;
  for (const line of stdout.trim().split("\n")) {
    const [own, parent, resident = 0] = line.trim().split(/\s+/).map(Number);
    if (own === pid || parent === pid) kibibytes += resident;
  }
  return (kibibytes * 1024) / 1e6;
}
