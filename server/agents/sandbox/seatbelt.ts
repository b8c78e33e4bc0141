// The rules follow those of @anthropic-ai/sandbox-runtime, but deny reads by default.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import type { Environment } from "../../config/parse";
import { partsOf } from "./installation";
import { killIfThere, type Mechanism } from "./mechanism";
import type { Confinement } from "./sandbox";
import { type View, viewFor } from "./view";

const SYSTEM = [
  // Not all of /System: /System/Volumes/Data is another way to everyone's files.
  ...["/bin", "/sbin", "/System/Library", "/System/Volumes/Preboot/Cryptexes", "/Library/Apple"],
  ...["/Library/Developer/CommandLineTools", "/Applications/Xcode.app", "/var/select", "/var/db/timezone"],
  ...["hosts", "passwd", "group", "protocols", "services", "localtime", "ssl"].map((name) => `/etc/${name}`),
  ...["/opt/homebrew", "/usr/local"].flatMap((brew) => [
    ...partsOf(brew),
    ...["Cellar", "opt", "share", "etc/openssl@3/openssl.cnf", "etc/ca-certificates"].map((part) =>
      path.join(brew, part),
    ),
  ]),
];

const BASE = `(version 1)
(deny default)
(allow process-exec process-fork)
(allow process-info* signal (target same-sandbox))
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.argmax" "kern.hostname" "kern.maxfilesperproc" "kern.usrstack64" "kern.version" "vm.loadavg"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow ipc-posix-sem)
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write-data file-ioctl (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))`;

// The pipe on 3 closes when this process ends, however it does, and the group is then killed.
const WITH_WORKER = '(read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

/** The last rule that matches decides. Paths go as parameters, so that none is read as a rule. */
function rulesFor({ places }: View, { reaches, serves }: Confinement): string[] {
  const profile = [
    BASE,
    ...places.flatMap(({ access }, index) => [
      `(${access === "none" ? "deny" : "allow"} file-read* file-map-executable (subpath (param "P${index}")))`,
      `(${access === "write" ? "allow" : "deny"} file-write* (subpath (param "P${index}")))`,
    ]),
    // Or else a writable folder could itself be swapped for a link.
    ...places.map((_, index) => `(deny file-write-unlink (literal (param "P${index}")))`),
    // Finding a real path takes a look at each folder above it.
    "(allow file-read-metadata)",
    ...reaches.map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`),
    serves ? `(allow network-bind network-inbound (local ip "localhost:${serves}"))` : "",
  ];
  return ["-p", profile.join("\n"), ...places.map((place, index) => `-DP${index}=${place.path}`)];
}

export const seatbelt: Mechanism = {
  name: "Seatbelt",
  remedy:
    "It is part of macOS, but cannot be used from inside another sandbox. Otherwise run the worker on Linux.",

  async launch({ confinement, settings, scratch, output }) {
    const temporary = path.join(scratch, "tmp");
    fs.mkdirSync(temporary);
    const view = viewFor(
      { ...confinement, writable: [...confinement.writable, temporary] },
      SYSTEM,
      settings,
    );
    const confined = ["/usr/bin/sandbox-exec", ...rulesFor(view, confinement), "--", ...view.command];
    const env: Environment = { PATH: view.searchPath.join(":"), TMPDIR: temporary, LANG: "en_US.UTF-8" };
    const child = spawn("/bin/sh", ["-c", WITH_WORKER, "sh", ...confined], {
      env: { ...env, ...confinement.env } as NodeJS.ProcessEnv,
      cwd: confinement.folder,
      detached: true,
      stdio: ["pipe", ...output, "pipe"],
    });
    const exited = new Promise<number | null>((resolve) => child.once("exit", resolve));
    await once(child, "spawn");
    const group = Number(child.pid);
    const kill = () => killIfThere(-group);
    return {
      child,
      gone: exited.finally(kill),
      count: () =>
        new Promise((resolve) =>
          execFile("/usr/bin/pgrep", ["-g", String(group)], (_, pids) =>
            resolve(pids.split("\n").length - 1),
          ),
        ),
      kill,
    };
  },
};
