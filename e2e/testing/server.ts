import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { inPackage } from "@/server/package-root";
import { blankDatabaseIn } from "./blank-database";
import { INHERITED_V8_FLAGS } from "./v8-flags";

export const TOKEN = "test-token-0123456789";
const BUILT_COMMAND = [process.execPath, ...INHERITED_V8_FLAGS, inPackage("dist", "cli.js")];

type Options = { env?: Record<string, string>; command?: string[]; cwd?: string };

const undoings: (() => unknown)[] = [];
const children = new Set<ChildProcess>();

/** For what the file's processes may use until they have ended. */
export function atCleanUp(undo: () => unknown): void {
  undoings.push(undo);
}

/** A new folder that `cleanUp` removes. */
export function scratchFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), "runlens-test-"));
  atCleanUp(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Ends what a failed test left running, and removes the scratch data. It runs after every test file. */
export async function cleanUp() {
  await Promise.all([...children].map((child) => child.kill("SIGKILL") && once(child, "exit")));
  for (const undo of undoings.splice(0)) await undo();
}

/** Starts the built `runlens`, with none of the developer's own settings. */
export function startCommand(args: string[], { env = {}, command = BUILT_COMMAND, cwd }: Options = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(RUNLENS_|OPENAI_|DATABASE_URL|NODE_ENV)/.test(name),
  );
  const home = env.RUNLENS_HOME ?? scratchFolder();
  // The installed package is left to make its own, so that a true first start is tested too.
  const storesData = command === BUILT_COMMAND && ["serve", "run", "eval"].includes(args[0]);
  if (storesData && !env.DATABASE_URL) blankDatabaseIn(home);
  // So that whatever a server writes to stderr is a fault.
  if (["serve", "worker"].includes(args[0])) inherited.push(["RUNLENS_LOG_LEVEL", "warn"]);
  const child = spawn(command[0], [...command.slice(1), ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), RUNLENS_TOKEN: TOKEN, ...env, RUNLENS_HOME: home },
  });
  children.add(child);
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const exited = once(child, "close").then(([code]) => {
    children.delete(child);
    return { code, ...output };
  });
  return { child, home, output, exited };
}

export function runCommand(args: string[], options?: Options) {
  return startCommand(args, options).exited;
}

/** `runlens serve` on a port of its own choosing. Pass `home` back as RUNLENS_HOME to restart on the same data. */
export async function startServer(options: Options = {}) {
  const { child, home, output, exited } = startCommand(
    ["serve", "--port", "0", "--no-open", "--link"],
    options,
  );
  const signInLink = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", () => {
      const [, link] = /(http:\S+)\n/.exec(output.stdout) ?? [];
      if (link) resolve(link);
    });
    exited.then(({ stderr }) => reject(new Error(`The server did not start:\n${stderr}`)));
  });
  return {
    url: new URL(signInLink).origin,
    token: options.env?.RUNLENS_TOKEN ?? TOKEN,
    signInLink,
    home,
    output,
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}
