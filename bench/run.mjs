// Builds RunLens if it is stale, then bundles and starts the benchmark.
import "../scripts/build.mjs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/toolchain.mjs";

const { build } = await import("esbuild");
const outdir = path.join(root, "node_modules/.cache/bench");
await build({
  absWorkingDir: root,
  entryPoints: { main: "bench/main.ts", "peer-adapter": "bench/runtime/peer-adapter.ts" },
  outdir,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  // The store finds its migrations from a file that is one folder down in the checkout.
  define: { "import.meta.url": JSON.stringify(import.meta.url) },
});
process.chdir(root);
await import(pathToFileURL(path.join(outdir, "main.mjs")).href);
