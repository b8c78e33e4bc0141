// Stores an installation of today's format in e2e/fixtures/NAME.*, for every later version's tests to open.
//   node scripts/fixture.mjs NAME
import "./build.mjs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./toolchain.mjs";

const outfile = path.join(root, "node_modules", ".cache", "fixture.mjs");
await (await import("esbuild")).build({
  absWorkingDir: root,
  entryPoints: ["e2e/fixtures/make.ts"],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  // The package's root is found from a file that is one folder down in the checkout.
  define: { "import.meta.url": JSON.stringify(import.meta.url) },
});
await import(pathToFileURL(outfile).href);
