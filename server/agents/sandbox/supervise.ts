// Starts a confined program, and holds it to its limits of time, output and processes.
import { execFile } from "node:child_process";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { pipeline, Transform, type Writable } from "node:stream";
import { promisify } from "node:util";
import type { CommandResult } from "../../runtime/contract";
import { removeTree } from "../remove-tree";
import type { Family, Mechanism } from "./mechanism";
import type { Confined, Confinement } from "./sandbox";
import type { SandboxSettings } from "./settings";

const COUNT_EVERY_MS = 100;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export async function supervise(
  mechanism: Mechanism,
  settings: SandboxSettings,
  confinement: Confinement,
  signal: AbortSignal,
): Promise<Confined> {
  signal.throwIfAborted();
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "runlens-"));
  let pipes: [Pipe, Pipe] | undefined;
  let family: Family;
  try {
    pipes = await openPipes(scratch);
    family = await mechanism.launch({ confinement, settings, scratch, output: [pipes[0].fd, pipes[1].fd] });
  } catch (error) {
    await removeTree(scratch);
    for (const pipe of pipes ?? []) pipe.reader.destroy();
    throw error;
  } finally {
    for (const pipe of pipes ?? []) fs.closeSync(pipe.fd);
  }

  let stopped: { by: CommandResult["stoppedBy"] } | undefined;
  let isOver = false;
  function stop(by: CommandResult["stoppedBy"]) {
    if (isOver) return;
    stopped ??= { by };
    family.kill();
  }

  let room = settings.maxOutputMb * 2 ** 20;
  function metered({ reader }: Pipe) {
    const meter = new Transform({
      transform(chunk: Buffer, _, done) {
        room -= chunk.length;
        if (room < 0) stop("output");
        done(null, chunk);
      },
    });
    return pipeline(reader, meter, () => {});
  }

  const onAbort = () => stop(null);
  signal.addEventListener("abort", onAbort);
  if (signal.aborted) onAbort();
  const deadline = setTimeout(stop, Math.min(confinement.timeoutMs, LONGEST_TIMER_MS), "time");
  const census = setInterval(async () => {
    if ((await family.count()) > settings.maxProcesses) stop("processes");
  }, COUNT_EVERY_MS);

  const ended = family.gone.then(async (exitCode) => {
    isOver = true;
    clearTimeout(deadline);
    clearInterval(census);
    signal.removeEventListener("abort", onAbort);
    await removeTree(scratch).catch(() => {});
    return stopped ? { exitCode: null, stoppedBy: stopped.by } : { exitCode, stoppedBy: null };
  });

  return {
    // A program need not read its input.
    stdin: (family.child.stdin as Writable).on("error", () => {}),
    stdout: metered(pipes[0]),
    stderr: metered(pipes[1]),
    ended,
    async stop() {
      stop(null);
      await ended;
    },
  };
}

interface Pipe {
  reader: net.Socket;
  /** The end to write to. */
  fd: number;
}

/** Node's own "pipes" are sockets, on which a script's `> /dev/stderr` fails. */
async function openPipes(folder: string): Promise<[Pipe, Pipe]> {
  const names = [path.join(folder, "out"), path.join(folder, "err")] as const;
  await promisify(execFile)("mkfifo", names);
  const open = (name: string): Pipe => {
    const reading = fs.openSync(name, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const fd = fs.openSync(name, "w");
    return { fd, reader: new net.Socket({ fd: reading, writable: false }) };
  };
  return [open(names[0]), open(names[1])];
}
