// Builds RunLens if it is stale, then bundles and starts the fault run.
import "../../scripts/build.mjs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/toolchain.mjs";

const { build } = await import("esbuild");
const outfile = path.join(root, "node_modules/.cache/faults/main.mjs");
await build({
  absWorkingDir: root,
  entryPoints: ["e2e/faults/main.ts"],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
process.chdir(root);
await import(pathToFileURL(outfile).href);
