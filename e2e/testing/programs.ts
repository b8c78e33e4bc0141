import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export const isRoot = process.getuid?.() === 0;

/** Every file on the PATH with one of these names, in the order of the names. */
export function findOnPath(...names: string[]): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).filter(existsSync);
}

export function canInstallWithApt(): boolean {
  return isRoot && findOnPath("apt-get").length > 0;
}

export function installWithApt(name: string): void {
  console.error(`Installing ${name} for the tests.`);
  const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } } as const;
  execFileSync("apt-get", ["update", "-qq"], options);
  execFileSync("apt-get", ["install", "-qq", "--no-install-recommends", name], options);
}
