// Runs before anything is installed, so it may import only Node's own modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const QUIET = {
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  // Generating the client does not use Prisma's native engine, but would download it unless told of one.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
};

/**
 * Runs a program in the checkout. Its output is shown only if it fails, which ends this process.
 * @param {string} doing
 * @param {string[]} command
 */
export function step(doing, [program = "", ...args]) {
  console.error(`${doing}…`);
  const { status, output, error } = spawnSync(program, args, {
    cwd: root,
    env: { ...process.env, ...QUIET },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status === 0) return;
  console.error(`${error ?? output.join("")}\n${doing} failed.`);
  process.exit(1);
}

/**
 * Calls `make` unless the stamp file shows that it was last called on these very inputs.
 * @param {string} stamp Kept inside what is made, so that deleting that also makes it again.
 * @param {string[]} inputs
 * @param {() => void} make
 */
export function whenStale(stamp, inputs, make) {
  const hash = createHash("sha256");
  for (const input of inputs.toSorted())
    hash.update(`${input}\0`).update(fs.readFileSync(path.join(root, input)));
  const digest = hash.digest("hex");
  const file = path.join(root, stamp);
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === digest) return;
  fs.rmSync(file, { force: true });
  make();
  fs.writeFileSync(file, digest);
}

/**
 * Every file in a folder of the checkout, with forward slashes.
 * @param {string} folder
 */
export function filesIn(folder) {
  if (!fs.existsSync(path.join(root, folder))) return [];
  return fs
    .readdirSync(path.join(root, folder), { recursive: true, encoding: "utf8" })
    .map((name) => `${folder}/${name.replaceAll(path.sep, "/")}`)
    .filter((name) => fs.statSync(path.join(root, name)).isFile());
}
