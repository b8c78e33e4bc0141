// What a confined program sees of this machine's files. Whatever is not listed is not there.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { AgentError } from "../../runtime/agents/ports";
import { installationOf, isWithin, onPath, partsOf, searchPath } from "./installation";
import type { Confinement } from "./sandbox";
import type { SandboxSettings } from "./settings";

export interface View {
  /** By their real paths, the outermost first. Of those that hold a file, the innermost decides. */
  places: { path: string; access: "read" | "write" | "none" }[];
  /** The other names by which those places were asked for. */
  links: { path: string; target: string }[];
  /** With the program by its path. */
  command: string[];
  searchPath: string[];
}

const ACCESS_ORDER = ["write", "read", "none"] as const;

export function viewFor(confinement: Confinement, system: string[], settings: SandboxSettings): View {
  const { folder, writable, readable } = confinement;
  const [name = "", ...args] = confinement.command;
  const program = name.includes("/") ? path.resolve(folder, name) : onPath(name);
  // A program among the task's own files is not looked at: its links must not decide what is visible.
  const isOwn = program && [folder, ...writable, ...readable].some((own) => isWithin(own, program));
  if (!program || !(isOwn || fs.existsSync(program)))
    throw new AgentError(
      "program_missing",
      `The program ${name} was not found. Install it, or give its path.`,
    );

  const shared = [
    ...system,
    ...["/usr", "/usr/local"].flatMap((prefix) => [...partsOf(prefix), path.join(prefix, "share")]),
    ...settings.readable,
    ...[process.execPath, onPath("git"), isOwn ? undefined : program].flatMap((file) =>
      file ? installationOf(file) : [],
    ),
  ];
  const asked = {
    write: writable,
    read: [...shared, ...readable, ...(writable.includes(folder) ? [] : [folder])],
    none: [os.homedir(), ...settings.hidden],
  };
  const found = ACCESS_ORDER.flatMap((access) =>
    [...new Set(asked[access].map((given) => path.resolve(given)))]
      .filter((given) => fs.existsSync(given))
      .map((given) => ({ given, path: fs.realpathSync.native(given), access })),
  ).sort((a, b) => a.path.length - b.path.length);

  const places: View["places"] = [];
  const accessTo = (file: string) => places.findLast((place) => isWithin(place.path, file))?.access ?? "none";
  for (const { path, access } of found) if (accessTo(path) !== access) places.push({ path, access });

  const links: View["links"] = [];
  for (const { given, path, access } of found.toSorted((a, b) => a.given.length - b.given.length)) {
    const isThere = accessTo(given) !== "none" || links.some((link) => isWithin(link.path, given));
    if (access !== "none" && given !== path && !isThere) links.push({ path: given, target: path });
  }

  const inSight = searchPath().filter((entry) => shared.some((place) => isWithin(place, entry)));
  const folders = [...inSight, path.dirname(process.execPath), "/usr/local/bin", "/usr/bin", "/bin"];
  return { places, links, command: [program, ...args], searchPath: [...new Set(folders)] };
}
