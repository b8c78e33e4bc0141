// Usage: node bench/run.mjs DATA_FOLDER
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const outfile = path.join(import.meta.dirname, "../node_modules/.cache/bench/feedbacklens.cjs");
const entryPoints = [path.join(import.meta.dirname, "feedbacklens.ts")];
await build({ entryPoints, outfile, bundle: true, platform: "node" });
await import(pathToFileURL(outfile).href);
