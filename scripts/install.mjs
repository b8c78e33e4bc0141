import { step, whenStale } from "./toolchain.mjs";

/** Installs the packages and generates the database client, if either is missing or stale. */
export function install() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`RunLens needs Node 20.19 or later, and this is ${process.version}.`);
    process.exit(1);
  }

  whenStale("node_modules/.runlens-stamp", ["package-lock.json"], () => {
    const npmScript = process.env.npm_execpath;
    const npm = npmScript?.endsWith("npm-cli.js") ? [process.execPath, npmScript] : ["npm"];
    // An outer `npm install -g` or `npm pack --dry-run` passes its own settings down, so undo them.
    const settings = [
      "--global=false",
      "--prefix=.",
      "--dry-run=false",
      "--include=dev",
      "--include=optional",
    ];
    step("Installing packages", [
      ...npm,
      "install",
      ...settings,
      "--no-save",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
    ]);
  });

  whenStale("server/store/generated/.stamp", ["prisma/schema.prisma", "package-lock.json"], () =>
    step("Generating the database client", [
      process.execPath,
      "node_modules/prisma/build/index.js",
      "generate",
    ]),
  );
}
