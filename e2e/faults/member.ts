import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { INHERITED_V8_FLAGS } from "../testing/v8-flags";
import type { DatabaseProxy } from "./proxy";

const READY = { serve: /(http:\/\/[^/\s]+)\/auth\/link/, worker: /worker is ready/i };
const ARGUMENTS = { serve: ["serve", "--port", "0", "--no-open", "--link"], worker: ["worker"] };
const PATIENCE_MS = 120_000;
const CONFIG = { destinations: { team: { webhookUrlEnv: "TEAM_WEBHOOK" } } };

export interface MemberOptions {
  name: string;
  command: keyof typeof READY;
  /** For its log and its data folder. */
  folder: string;
  proxy: DatabaseProxy;
  env(process: string): Record<string, string>;
  /** It ended, or would not end, with no fault to make it. */
  onMisconduct(what: string): void;
}

/** A place in the installation, which one real `runlens` process after another fills. */
export class Member {
  /** The name of its present process. */
  process = "";
  isReady = false;
  /** Where a server said that it listens, while it is up. */
  url: string | undefined;
  private child: ChildProcess | undefined;
  private starts = 0;
  private isRetired = false;

  constructor(readonly options: MemberOptions) {}

  /** Resolves with whether it got ready. */
  start(): Promise<boolean> {
    const { name, command, folder, env, onMisconduct } = this.options;
    if (this.isRetired) throw new Error("The fault run is over.");
    this.process = `${name}.${++this.starts}`;
    const home = path.join(folder, name);
    mkdirSync(home, { recursive: true });
    writeFileSync(path.join(home, "config.json"), JSON.stringify(CONFIG));
    const inherited = Object.entries(process.env).filter(
      ([key]) => !/^(RUNLENS_|OPENAI_|NODE_ENV)/.test(key),
    );
    const child = spawn(process.execPath, [...INHERITED_V8_FLAGS, "dist/cli.js", ...ARGUMENTS[command]], {
      env: {
        ...Object.fromEntries(inherited),
        ...env(this.process),
        RUNLENS_HOME: home,
        NODE_ENV: "production",
      },
    });
    this.child = child;
    const hanging = setTimeout(() => {
      onMisconduct(`${this.process} hung as it started`);
      child.kill("SIGKILL");
    }, PATIENCE_MS);

    return new Promise<boolean>((resolve) => {
      let opening: string | null = "";
      const read = (text: Buffer) => {
        appendFileSync(path.join(folder, `${name}.log`), text);
        if (opening === null || this.child !== child) return;
        opening += text;
        const ready = READY[command].exec(opening);
        if (!ready) return;
        [opening, this.isReady, this.url] = [null, true, ready[1]];
        resolve(true);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("exit", (code, signal) => {
        resolve(false);
        if (this.child !== child) return;
        const wasReady = this.isReady;
        this.forget();
        if (!wasReady) return;
        onMisconduct(`${this.process} ended by itself (${signal ?? code})`);
        this.revive().catch(() => {});
      });
    }).finally(() => clearTimeout(hanging));
  }

  /** As a supervisor would, since it cannot start while the database is away. */
  async revive(): Promise<void> {
    const end = Date.now() + PATIENCE_MS;
    while (!this.child && !(await this.start())) {
      if (Date.now() > end) throw new Error(`${this.process} does not start. See its log.`);
      await sleep(1000);
    }
  }

  signal(signal: "SIGSTOP" | "SIGCONT"): void {
    this.child?.kill(signal);
  }

  async end(signal: "SIGKILL" | "SIGTERM"): Promise<void> {
    const { child } = this;
    this.forget();
    if (!child?.kill(signal)) return;
    const hanging = setTimeout(() => {
      this.options.onMisconduct(`${this.process} did not stop on ${signal}`);
      child.kill("SIGKILL");
    }, PATIENCE_MS);
    await once(child, "exit");
    clearTimeout(hanging);
  }

  async retire(): Promise<void> {
    this.isRetired = true;
    await this.end("SIGKILL");
    this.options.proxy.close();
  }

  private forget(): void {
    [this.child, this.isReady, this.url] = [undefined, false, undefined];
  }
}
