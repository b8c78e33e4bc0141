import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { resultOf } from "./output";
import type { Sandbox } from "./sandbox";

const SCRIPT = `cat given && echo > ../made || exit 1
{ echo > made; rmdir ../../empty; cat ../../secret; } 2>/dev/null
exit 0`;

/** Tries a read and a write that are allowed, and one of each that is not. Rejects unless the sandbox tells them apart. */
export async function probe(start: Sandbox["start"]): Promise<void> {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "runlens-probe-"));
  const at = (name: string) => path.join(root, name);
  try {
    for (const folder of ["open", "open/shut", "empty"]) fs.mkdirSync(at(folder));
    fs.writeFileSync(at("open/shut/given"), "[given]");
    fs.writeFileSync(at("secret"), "[secret]");
    const rights = {
      folder: at("open/shut"),
      writable: [at("open"), at("empty")],
      readable: [],
      reaches: [],
    };
    const confinement = { command: ["/bin/sh", "-c", SCRIPT], env: {}, timeoutMs: 30_000, ...rights };
    const { exitCode, output } = await resultOf(await start(confinement, new AbortController().signal));
    if (exitCode !== 0 || !output.includes("[given]") || !fs.existsSync(at("open/made")))
      throw new Error(output.replace("[given]", "").trim() || "a trial command did not run");
    if (fs.existsSync(at("open/shut/made")) || !fs.existsSync(at("empty")))
      throw new Error("it let a forbidden write through");
    if (output.includes("[secret]")) throw new Error("it let a forbidden read through");
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}
