import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { tryLock, waitForLockSync } from "fs-native-extensions";
import { filesIn, root, step, whenStale } from "./toolchain.mjs";

/** @type {import("esbuild").BuildOptions & { write: false }} */
export const serverBundle = {
  absWorkingDir: root,
  entryPoints: { cli: "server/cli/main.ts", thread: "server/threads/thread.ts" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
  write: false,
};

/**
 * Touches only what changed, so that a build which changes nothing cannot disturb a running server.
 * @param {import("esbuild").OutputFile[]} outputs
 */
export function writeServerBundle(outputs) {
  fs.mkdirSync(path.join(root, "dist"), { recursive: true });
  for (const { path: file, text } of outputs) {
    if (!fs.existsSync(file) || fs.readFileSync(file, "utf8") !== text)
      fs.writeFileSync(file, text, { mode: 0o755 });
  }
  for (const file of filesIn("dist").map((name) => path.join(root, name))) {
    if (!outputs.some((output) => output.path === file)) fs.rmSync(file);
  }
}

/** Builds the server into dist/, which takes a moment, and the pages into .next/ if their sources changed. */
export async function buildAll() {
  const lock = fs.openSync(path.join(root, "node_modules/.runlens-build-lock"), "a");
  if (!tryLock(lock)) {
    console.error("Waiting for another build…");
    waitForLockSync(lock);
  }
  // esbuild has already printed what was wrong.
  const { outputFiles } = await build(serverBundle).catch(() => process.exit(1));
  writeServerBundle(outputFiles ?? []);
  whenStale(".next/runlens-stamp", await webSources(), () =>
    step("Building the web app, which takes about a minute", [
      process.execPath,
      "node_modules/next/dist/bin/next",
      "build",
    ]),
  );
  fs.closeSync(lock);
}

/** What the pages and views are made from: their files, and whatever else of ours those import. */
async function webSources() {
  const views = filesIn("plugins").filter((file) => file.includes("/views/"));
  const own = [...filesIn("app"), ...filesIn("components"), ...views].filter(
    (file) => !/\.test\.tsx?$/.test(file),
  );
  const { metafile } = await build({
    ...serverBundle,
    entryPoints: own.filter((file) => /\.tsx?$/.test(file)),
    external: ["*.css"],
    metafile: true,
    logLevel: "error",
  }).catch(() => process.exit(1));
  const imported = Object.keys(metafile.inputs).filter((file) => fs.existsSync(path.join(root, file)));
  const settings = ["next.config.mjs", "postcss.config.mjs", "tsconfig.json", "package-lock.json"];
  return [...new Set([...own, ...imported, ...filesIn("public"), ...settings])];
}
