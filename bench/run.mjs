// Builds RunLens if it is stale, then bundles and starts the benchmark.
import "../scripts/build.mjs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/toolchain.mjs";

const { build } = await import("esbuild");
const outfile = path.join(root, "node_modules/.cache/bench/main.mjs");
await build({
  absWorkingDir: root,
  entryPoints: ["bench/main.ts"],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  // The store finds its migrations from a file that is one folder down in the checkout.
  define: { "import.meta.url": JSON.stringify(import.meta.url) },
});
process.chdir(root);
await import(pathToFileURL(outfile).href);
