import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { type Bridge, openBridge, SOCKETS_INSIDE } from "./bridge";
import { coveringInherited } from "./inherited-files";
import { onPath } from "./installation";
import { killIfThere, type Launch, type Mechanism } from "./mechanism";
import { type View, viewFor } from "./view";

// Not all of /etc: it holds keys and registries' tokens, and root may read them without any capability.
const SETTINGS =
  /^(alternatives|ld\.so\..*|passwd|group|nsswitch\.conf|hosts|protocols|services|localtime|os-release|mime\.types|fonts|terminfo|crypto-policies|java.*|python3.*)$/;
const CERTIFICATES = [
  "ssl/certs",
  "ssl/cert.pem",
  "ssl/openssl.cnf",
  "pki/tls/certs",
  "pki/ca-trust",
  "ca-certificates",
];
const system = () => [
  ...["/bin", "/sbin", "/lib", "/lib32", "/lib64", "/sys/devices/system/cpu"],
  ...[...fs.readdirSync("/etc").filter((name) => SETTINGS.test(name)), ...CERTIFICATES].map(
    (name) => `/etc/${name}`,
  ),
];

// The kernel's own limit counts threads, and does not bind root. It stands behind the count that is watched.
const THREADS_PER_PROCESS = 8;

export const bubblewrap: Mechanism = {
  name: "bubblewrap",
  remedy:
    "Install bubblewrap 0.8 or later (`apt install bubblewrap`), and let it make user namespaces: see docs/sandbox.md.",

  async launch(launch) {
    const { confinement, settings, scratch, output } = launch;
    const bwrap = onPath("bwrap");
    if (!bwrap) throw new Error("bwrap is not on the PATH");
    const view = viewFor(confinement, system(), settings);
    const bridge =
      confinement.reaches.length > 0 || confinement.serves ? await openBridge(confinement, scratch) : null;
    try {
      const rules = rulesFor(launch, view, bridge);
      if (rules.some((rule) => rule.includes("\0"))) throw new Error("a variable holds a NUL");
      const limits = ["prlimit", `--nproc=${settings.maxProcesses * THREADS_PER_PROCESS}`, "--core=0", "--"];
      // The program can read bwrap's environment in /proc, so it has none. Anyone can read arguments, so the rules go by a pipe.
      const child = spawn(
        bwrap,
        ["--args", "3", "--", ...limits, ...(bridge?.prefix ?? []), ...view.command],
        {
          env: {} as NodeJS.ProcessEnv,
          cwd: "/",
          detached: true,
          stdio: coveringInherited(["pipe", ...output, "pipe", "pipe"]),
        },
      );
      const exited = new Promise<number | null>((resolve) => child.once("exit", resolve));
      await once(child, "spawn");
      (child.stdio[3] as Writable).on("error", () => {}).end(`${rules.join("\0")}\0`);
      // The first process of the namespace: the kernel ends all the others with it. There is none if bwrap has failed.
      const init = Number(/"child-pid": *(\d+)/.exec(await text(child.stdio[4] as Readable))?.[1]);
      return {
        child,
        gone: exited.then(async (exitCode) => {
          while (init && isRunning(init)) await sleep(2);
          bridge?.close();
          return exitCode;
        }),
        count: async () => countIn(init),
        kill() {
          if (init && child.exitCode === null && child.signalCode === null) killIfThere(init);
        },
      };
    } catch (error) {
      bridge?.close();
      throw error;
    }
  },
};

function rulesFor({ confinement, settings }: Launch, view: View, bridge: Bridge | null): string[] {
  const temporary = (folder: string) => [
    "--size",
    String(settings.maxTemporaryMb * 2 ** 20),
    "--tmpfs",
    folder,
  ];
  const covers = view.places.filter(
    ({ path, access }) => access === "none" && fs.statSync(path).isDirectory(),
  );
  const env = { PATH: view.searchPath.join(":"), TMPDIR: "/tmp", LANG: "C.UTF-8", ...confinement.env };
  return [
    ["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL", "--hostname", "localhost"],
    ["--die-with-parent", "--new-session", "--info-fd", "4"],
    ["--proc", "/proc", "--dev", "/dev", ...temporary("/dev/shm"), ...temporary("/tmp")],
    ...view.places.map((place) => {
      if (covers.includes(place)) return ["--tmpfs", place.path];
      if (place.access === "none") return ["--ro-bind", "/dev/null", place.path];
      return [place.access === "write" ? "--bind" : "--ro-bind", place.path, place.path];
    }),
    ...view.links.map(({ path, target }) => ["--symlink", target, path]),
    bridge ? ["--ro-bind", bridge.sockets, SOCKETS_INSIDE] : [],
    // Each of these is memory that could be filled.
    ...[...covers.map(({ path }) => path), "/dev", "/"].map((folder) => ["--remount-ro", folder]),
    // Root needs no capability to write the kernel's settings.
    ["--remount-ro", "/proc"],
    ...Object.entries(env).map(([name, value]) => ["--setenv", name, value]),
    ["--chdir", confinement.folder],
  ].flat();
}

function isRunning(pid: number): boolean {
  try {
    return !/\) [ZX] /.test(fs.readFileSync(`/proc/${pid}/stat`, "latin1"));
  } catch {
    return false;
  }
}

function countIn(init: number): number {
  const proc = `/proc/${init}/root/proc`;
  try {
    // Until the sandbox is set up, that is still this machine's.
    if (fs.statSync(proc).dev === fs.statSync("/proc").dev) return 0;
    return fs.readdirSync(proc).filter((name) => /^\d/.test(name)).length;
  } catch {
    return 0;
  }
}
