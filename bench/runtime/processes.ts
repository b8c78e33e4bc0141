// What a process has used, from Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";

const TICKS_PER_SECOND = 100;

/** With its children, living and ended. */
export function cpuSecondsOf(pid: number): number {
  let ticks = 0;
  for (const name of readdirSync("/proc").filter((each) => /^\d+$/.test(each))) {
    const [, parent, ...rest] = statOf(name);
    if (Number(name) === pid || parent === pid) for (const part of rest.slice(9, 13)) ticks += part;
  }
  return ticks / TICKS_PER_SECOND;
}

/** The fields after the program's name, or none if it has just ended. */
function statOf(pid: string): number[] {
  try {
    const line = readFileSync(`/proc/${pid}/stat`, "utf8");
    return line
      .slice(line.lastIndexOf(")") + 2)
      .split(" ")
      .map(Number);
  } catch {
    return [];
  }
}

/** Resident now, and the most that ever was. */
export function memoryOf(pid: number): { megabytes: number; peakMegabytes: number } {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const read = (field: string) => (Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) * 1024) / 1e6;
  return { megabytes: read("VmRSS"), peakMegabytes: read("VmHWM") };
}

/** The share of a core that each process uses during the work. */
export async function coresDuring(pids: number[], work: () => Promise<unknown>): Promise<number[]> {
  const [before, start] = [pids.map(cpuSecondsOf), performance.now()];
  await work();
  const seconds = (performance.now() - start) / 1000;
  return pids.map((pid, index) => (cpuSecondsOf(pid) - (before[index] ?? 0)) / seconds);
}
