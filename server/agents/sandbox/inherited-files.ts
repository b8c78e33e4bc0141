// A file that was left open for this process, by a shell or a service manager, stays open in all that it starts.
import type { IOType } from "node:child_process";
import fs from "node:fs";

const O_CLOEXEC = 0o2000000;

let found: { inherited: number[]; nothing: number } | undefined;

/** Adds to a child's `stdio`, so that it has /dev/null in the place of each. Linux only. */
export function coveringInherited(stdio: (IOType | number)[]): (IOType | number)[] {
  found ??= {
    inherited: fs.readdirSync("/proc/self/fd").map(Number).filter(isInherited),
    nothing: fs.openSync("/dev/null", "r"),
  };
  const { inherited, nothing } = found;
  const length = Math.max(stdio.length - 1, ...inherited) + 1;
  return Array.from({ length }, (_, fd) => stdio[fd] ?? (inherited.includes(fd) ? nothing : "ignore"));
}

function isInherited(fd: number): boolean {
  try {
    const [, flags = ""] =
      /^flags:\s*(\d+)/m.exec(fs.readFileSync(`/proc/self/fdinfo/${fd}`, "latin1")) ?? [];
    return (Number.parseInt(flags, 8) & O_CLOEXEC) === 0;
  } catch {
    // It has been closed since.
    return false;
  }
}
