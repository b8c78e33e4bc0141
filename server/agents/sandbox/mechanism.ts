import type { ChildProcess } from "node:child_process";
import type { Confinement } from "./sandbox";
import type { SandboxSettings } from "./settings";

export interface Launch {
  confinement: Confinement;
  settings: SandboxSettings;
  /** A private folder, which is removed afterwards. */
  scratch: string;
  /** Where its standard output and error go. */
  output: [number, number];
}

/** A program and all that it starts. */
export interface Family {
  child: ChildProcess;
  /** The program's exit code, once all of them are gone. */
  gone: Promise<number | null>;
  count(): Promise<number>;
  kill(): void;
}

/** An operating system's way to confine a program. */
export interface Mechanism {
  name: string;
  /** What to do if it does not work. */
  remedy: string;
  launch(launch: Launch): Promise<Family>;
}

export function killIfThere(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}
