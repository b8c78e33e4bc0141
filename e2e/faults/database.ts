import { type ChildProcess, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { appendFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { type Cluster, createCluster, untilReady } from "../testing/postgres-cluster";

const SHUTDOWN = { fast: "SIGINT", immediate: "SIGQUIT" } as const;
const PORT = 5432;
const RECOVERY_MS = 120_000;

/** A Postgres that can be stopped and run out of space. It listens only on a socket in its own folder. */
export class Database {
  /** Why it is on no file system of its own, and so cannot be filled. */
  readonly whyNoDisk: string | null;
  /** How often it has logged that a write found no space. */
  refusedWrites = 0;
  private readonly folder = mkdtempSync(path.join(tmpdir(), "runlens-disk-"));
  readonly socket = path.join(this.folder, `.s.PGSQL.${PORT}`);
  private cluster: Cluster | undefined;
  private server: ChildProcess | undefined;

  constructor(
    megabytes: number,
    private readonly logFile: string,
  ) {
    const options = ["-t", "tmpfs", "-o", `size=${megabytes}m,mode=700`];
    const mount = spawnSync("mount", [...options, "tmpfs", this.folder], { encoding: "utf8" });
    this.whyNoDisk = mount.status === 0 ? null : (mount.error?.message ?? mount.stderr.trim());
  }

  urlThrough(proxyPort: number, name: string): string {
    return `postgresql://postgres:${this.cluster?.password}@127.0.0.1:${proxyPort}/${name}`;
  }

  async start(): Promise<void> {
    // With small segments, the write-ahead log soon needs space too.
    this.cluster ??= createCluster(this.folder, ["--wal-segsize=1"]);
    const server = this.cluster.launch({
      port: PORT,
      listen_addresses: "",
      unix_socket_directories: this.folder,
      fsync: "on",
      max_connections: 200,
      log_lock_waits: "on",
      max_wal_size: "32MB",
    });
    this.server = server;
    server.stderr.on("data", (text: Buffer) => {
      appendFileSync(this.logFile, text);
      if (text.includes("No space left on device")) this.refusedWrites += 1;
    });
    await untilReady(server);
  }

  async stop(mode: keyof typeof SHUTDOWN): Promise<void> {
    if (this.server?.kill(SHUTDOWN[mode])) await once(this.server, "exit");
  }

  async query(name: string, sql: string): Promise<unknown[]> {
    const { password } = this.cluster ?? {};
    const client = new pg.Client({
      host: this.folder,
      port: PORT,
      user: "postgres",
      password,
      database: name,
    });
    await client.on("error", () => {}).connect();
    return (await client.query(sql).finally(() => client.end())).rows;
  }

  /** Takes every free byte of its file system until `meanwhile` ends. */
  async withFullDisk(meanwhile: () => Promise<unknown>): Promise<void> {
    if (this.whyNoDisk) throw new Error(`It has no disk of its own to fill: ${this.whyNoDisk}`);
    const ballast = path.join(this.folder, "ballast");
    const block = Buffer.alloc(16 * 2 ** 20);
    try {
      for (;;) await appendFile(ballast, block);
    } catch (error) {
      if (Object(error).code !== "ENOSPC") throw error;
    }
    await meanwhile();
    await rm(ballast);
    await this.recover();
  }

  async remove(): Promise<void> {
    await this.stop("immediate");
    if (!this.whyNoDisk) execFileSync("umount", ["--lazy", this.folder]);
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Postgres gives up if it has no space to recover in. Its supervisor would start it again. */
  private async recover(): Promise<void> {
    for (const end = Date.now() + RECOVERY_MS; Date.now() < end; await sleep(200)) {
      if (this.server?.exitCode !== null) await this.start();
      if (await this.query("postgres", "SELECT 1").catch(() => null)) return;
    }
    throw new Error("Postgres did not recover from its full disk.");
  }
}
