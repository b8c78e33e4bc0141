// Finds a program, and the files that it was installed with.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const MAX_HOPS = 16;

export const isWithin = (folder: string, file: string) =>
  file === folder || file.startsWith(folder.endsWith("/") ? folder : `${folder}/`);

export const searchPath = () => (process.env.PATH ?? "").split(path.delimiter).filter(path.isAbsolute);

export function onPath(name: string): string | undefined {
  return searchPath()
    .map((folder) => path.join(folder, name))
    .find((file) => {
      try {
        fs.accessSync(file, fs.constants.X_OK);
        return fs.statSync(file).isFile();
      } catch {
        return false;
      }
    });
}

/** A prefix's code. The rest of one, such as ~/.cargo or ~/.local, can hold credentials. */
export const partsOf = (prefix: string) =>
  ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "pyvenv.cfg"].map((part) =>
    path.join(prefix, part),
  );

/** What lies around the program, each link on the way to it, and its interpreter. */
export function installationOf(program: string, hops = 0): string[] {
  if (hops > MAX_HOPS || !fs.existsSync(program)) return [];
  const next = fs.lstatSync(program).isSymbolicLink()
    ? path.resolve(fs.realpathSync(path.dirname(program)), fs.readlinkSync(program))
    : interpreterOf(program);
  return [...around(program), ...(next ? installationOf(next, hops + 1) : [])];
}

function around(file: string): string[] {
  const [packages] = /^.*?\/node_modules(?=\/)/.exec(file) ?? [];
  if (packages) return [packages];
  const folder = path.dirname(file);
  const prefix = path.dirname(folder);
  return path.basename(folder) === "bin" && prefix !== os.homedir() ? partsOf(prefix) : [file];
}

function interpreterOf(script: string): string | undefined {
  const start = Buffer.alloc(512);
  try {
    const file = fs.openSync(script, "r");
    try {
      fs.readSync(file, start);
    } finally {
      fs.closeSync(file);
    }
  } catch {
    // A program may be run without being readable, but then it is no script.
    return undefined;
  }
  const [, direct, named] = /^#! *(\/\S+)(?: +(?:-S +)?([\w.-]+))?/.exec(start.toString()) ?? [];
  return direct?.endsWith("/env") && named ? onPath(named) : direct;
}
