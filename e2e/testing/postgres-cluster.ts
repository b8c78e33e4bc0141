import { type ChildProcessWithoutNullStreams, execFileSync, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { canInstallWithApt, findOnPath, installWithApt, isRoot } from "./programs";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** Starts a throwaway Postgres on a free loopback port. Stopping it deletes its data. */
export async function startCluster({ fsync = "off" } = {}): Promise<{ url: string; stop(): Promise<void> }> {
  const folder = mkdtempSync(join(tmpdir(), "runlens-postgres-"));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  try {
    const { password, launch } = createCluster(folder);
    const port = await freePort();
    const server = launch({ port, listen_addresses: "127.0.0.1", unix_socket_directories: "", fsync });
    const exited = new Promise((resolve) => server.once("exit", resolve));
    await untilReady(server);
    return {
      url: `postgresql://postgres:${password}@127.0.0.1:${port}/postgres`,
      async stop() {
        server.kill("SIGINT");
        await exited;
        remove();
      },
    };
  } catch (error) {
    remove();
    throw error;
  }
}

export interface Cluster {
  /** Of the user `postgres`. */
  password: string;
  launch(settings: Record<string, string | number>): ChildProcessWithoutNullStreams;
}

/** Makes a cluster's files in an empty folder. */
export function createCluster(folder: string, initdbOptions: string[] = []): Cluster {
  const programs = ensurePrograms();
  // Postgres refuses to run as root.
  const user = isRoot ? unprivilegedUser() : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } };

  const password = randomUUID();
  writeFileSync(join(folder, "password"), password, { mode: 0o600 });
  if (user) chownSync(join(folder, "password"), user.uid, user.gid);
  const account = ["--username=postgres", "--pwfile=password", "--auth=scram-sha-256"];
  execFileSync(
    join(programs, "initdb"),
    ["-D", "data", "--encoding=UTF8", "--no-sync", ...account, ...initdbOptions],
    options,
  );
  return {
    password,
    launch(settings) {
      const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
      return spawn(join(programs, "postgres"), ["-D", "data", ...flags], options);
    },
  };
}

function ensurePrograms(): string {
  if (!findPrograms() && canInstallWithApt()) installWithApt("postgresql");
  const programs = findPrograms();
  if (!programs) throw new Error("Its server programs are not installed.");
  return programs;
}

function findPrograms(): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  return [
    ...findOnPath("initdb").map(dirname),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(DEBIAN_VERSIONS, version, "bin")),
    ...findOnPath("pg_config").map(configuredFolder),
    // A client-only install can have `initdb` without the server.
  ].find((folder) => folder && ["postgres", "postgres.exe"].some((name) => existsSync(join(folder, name))));
}

function configuredFolder(pgConfig: string): string | undefined {
  return spawnSync(pgConfig, ["--bindir"], { encoding: "utf8" }).stdout?.trim();
}

function unprivilegedUser(): { uid: number; gid: number } {
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Trusts the server's own log, since something else could have taken the port and be answering on it. */
export function untilReady(server: ChildProcessWithoutNullStreams): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = "";
    const read = (chunk: Buffer) => {
      log += chunk;
      if (!log.includes("ready to accept connections")) return;
      server.stderr.off("data", read).resume();
      resolve();
    };
    server.stderr.on("data", read);
    server.once("error", reject);
    server.once("close", () => reject(new Error(`It stopped while starting:\n${log}`)));
  });
}
