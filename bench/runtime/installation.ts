// Real `runlens serve` and `runlens worker` processes, with a database and a model of their own.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import pg from "pg";
import { z } from "zod";
import { startCluster } from "@/e2e/testing/postgres-cluster";
import { ApiClient } from "@/server/cli/api-client";
import { documentFor, type Script, startModel } from "./model";

const PATIENCE_MS = 10 * 60_000;
const LIMITS = { maxIterations: 500, maxToolCalls: 500, timeoutMs: 3 * PATIENCE_MS };
const MODEL_SETTINGS = { maxConcurrent: 1000, idleSeconds: PATIENCE_MS / 1000, models: { scripted: {} } };
const REQUESTS_AT_ONCE = 8;
const created = z.object({ id: z.string() });

export async function withInstallation<Result>(
  database: "embedded" | "postgres",
  script: Script,
  work: (installation: Installation) => Promise<Result>,
): Promise<Result> {
  const installation = new Installation(script);
  try {
    await installation.prepare(database);
    return await work(installation);
  } finally {
    await installation.remove();
  }
}

export class Installation {
  readonly home = mkdtempSync(path.join(tmpdir(), "runlens-bench-"));
  readonly token = randomUUID();
  private readonly undo: (() => unknown)[] = [() => rmSync(this.home, { recursive: true, force: true })];
  private postgres: { url: string; client: pg.Client } | undefined;

  constructor(private readonly script: Script) {}

  async prepare(database: "embedded" | "postgres"): Promise<void> {
    const { baseUrl, stop } = await startModel(this.script);
    this.undo.push(stop);
    const config = { providers: { local: { baseUrl, ...MODEL_SETTINGS } }, defaultModel: "local/scripted" };
    writeFileSync(path.join(this.home, "config.json"), JSON.stringify(config));
    if (database === "embedded") return;
    const cluster = await startCluster({ fsync: "on" });
    this.undo.push(cluster.stop);
    const client = new pg.Client({ connectionString: cluster.url, application_name: "bench" });
    await client.connect();
    this.undo.push(() => client.end());
    this.postgres = { url: cluster.url, client };
  }

  async remove(): Promise<void> {
    for (const undo of this.undo.toReversed()) await undo();
  }

  async serve() {
    const { ready, ...server } = await this.start(["serve", "--port", "0", "--no-open"], /http:\S+key=\S+/);
    return { ...server, signInLink: ready, api: new ApiClient(new URL(ready).origin, this.token) };
  }

  worker() {
    return this.start(["worker"], /ready/);
  }

  /** On one new upload. */
  async startRuns(api: ApiClient, count: number): Promise<{ file: string; runs: string[] }> {
    const { id: file } = await api.post("/api/files?name=words.txt", documentFor(this.script), created);
    const request = { plugin: "file_summary", input: { file }, goal: "Summarise it.", limits: LIMITS };
    const start = async () => (await api.post("/api/runs", request, created)).id;
    return { file, runs: await pLimit(REQUESTS_AT_ONCE).map(Array.from({ length: count }), start) };
  }

  /** The one value that a query gives. */
  async number(query: string): Promise<number> {
    if (!this.postgres) throw new Error("The embedded database cannot be asked from outside.");
    const { rows } = await this.postgres.client.query({ text: query, rowMode: "array" });
    return Number(rows[0]?.[0]);
  }

  postgresPid(): Promise<number> {
    return this.number("SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)");
  }

  async untilAllSucceed(): Promise<void> {
    const count = (condition: string) => this.number(`SELECT count(*) FROM runlens."Run" WHERE ${condition}`);
    await until(async () => (await count("status IN ('queued', 'running')")) === 0);
    const others = await count("status <> 'succeeded'");
    if (others > 0) throw new Error(`${others} runs did not succeed.`);
  }

  private async start(args: string[], readyLine: RegExp) {
    const env = {
      NODE_ENV: "production" as const,
      RUNLENS_HOME: this.home,
      RUNLENS_TOKEN: this.token,
      RUNLENS_LOG_LEVEL: "warn",
      DATABASE_URL: this.postgres?.url,
    };
    const child = spawn(process.execPath, ["dist/cli.js", ...args], {
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(child, "exit");
    const stop = async () => {
      child.kill();
      await exited;
    };
    this.undo.push(stop);
    for await (const line of createInterface(child.stdout)) {
      const [ready] = readyLine.exec(line) ?? [];
      if (ready && child.pid) return { pid: child.pid, ready, stop };
    }
    throw new Error(`runlens ${args[0]} did not start.`);
  }
}

export async function until(condition: () => boolean | Promise<boolean>): Promise<void> {
  for (const end = Date.now() + PATIENCE_MS; !(await condition()); await sleep(250))
    if (Date.now() > end) throw new Error(`Gave up after ${PATIENCE_MS / 1000} s on ${condition}`);
}

/** A promise that is resolved from outside. */
export function gate(): { opened: Promise<void>; open(): void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
