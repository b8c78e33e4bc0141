import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { resultOf } from "./output";
import type { Sandbox } from "./sandbox";

const SCRIPT = `cat given && echo > ../open/made || exit 1
{ echo > made; cat ../secret; } 2>/dev/null
exit 0`;

/** Tries a read and a write that are allowed, and one of each that is not. Rejects unless the sandbox tells them apart. */
export async function probe(start: Sandbox["start"]): Promise<void> {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "runlens-probe-"));
  const at = (name: string) => path.join(root, name);
  try {
    for (const folder of ["shut", "open"]) fs.mkdirSync(at(folder));
    fs.writeFileSync(at("shut/given"), "[given]");
    fs.writeFileSync(at("secret"), "[secret]");
    const rights = { folder: at("shut"), writable: [at("open")], readable: [], reaches: [] };
    const confinement = { command: ["/bin/sh", "-c", SCRIPT], env: {}, timeoutMs: 30_000, ...rights };
    const { exitCode, output } = await resultOf(await start(confinement, new AbortController().signal));
    if (exitCode !== 0 || !output.includes("[given]") || !fs.existsSync(at("open/made")))
      throw new Error(output.replace("[given]", "").trim() || "a trial command did not run");
    if (fs.existsSync(at("shut/made"))) throw new Error("it let a forbidden write through");
    if (output.includes("[secret]")) throw new Error("it let a forbidden read through");
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}
