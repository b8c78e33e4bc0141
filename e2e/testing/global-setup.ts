import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { build } from "esbuild";
import type { TestProject } from "vitest/node";
import { ensureCodex, ensureGemini } from "../../server/agents/testing/install-programs";
import { createPostgresDatabase } from "../../server/store/testing/postgres";
import { ensureChromium } from "./chromium";
import { startCluster } from "./postgres-cluster";
import { ensureSandbox } from "./sandbox";
import { LAZY_WASM } from "./v8-flags";

/** Gives the tests Chromium, the sandbox, the coding agents and Postgres, if any that were selected has a use for them. */
export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  const isImported = await importsOfSelectedTests(project);

  if (isImported("e2e/testing/browser.ts")) {
    process.env.CHROMIUM_PATH = (await orSkip("Chromium", "CHROMIUM_PATH", ensureChromium)) ?? "";
  }

  if (isImported("server/agents/testing/repository.ts")) {
    process.env.TEST_SANDBOX = (await orSkip("Bubblewrap", "PATH", ensureSandbox)) ?? "";
  }

  if (isImported("server/agents/testing/programs.ts")) {
    const [codex = "", gemini = ""] = await Promise.all([
      orSkip("Codex", "CODEX_PATH", ensureCodex),
      orSkip("Gemini CLI", "GEMINI_CLI_PATH", ensureGemini),
    ]);
    Object.assign(process.env, { CODEX_PATH: codex, GEMINI_CLI_PATH: gemini });
  }

  const needsCluster = isImported("server/store/testing/postgres.ts") && !process.env.TEST_DATABASE_URL;
  const cluster = needsCluster ? await orSkip("Postgres", "TEST_DATABASE_URL", startCluster) : undefined;
  if (cluster) process.env.TEST_DATABASE_URL = cluster.url;

  const hasServer = isImported("server/store/testing/postgres.ts") && process.env.TEST_DATABASE_URL;
  const dropMigrated = hasServer ? await makeMigratedDatabase() : undefined;

  const removeBlank = isImported("e2e/testing/blank-database.ts") ? await makeBlankDatabase() : undefined;

  return async () => {
    removeBlank?.();
    await dropMigrated?.();
    await cluster?.stop();
  };
}

/** Returns what drops it. */
async function makeMigratedDatabase(): Promise<() => Promise<void>> {
  const { name, url, drop } = await createPostgresDatabase();
  const { openDatabase } = await import("../../server/store/database");
  await (await openDatabase({ url })).close();
  process.env.TEST_MIGRATED_DATABASE = name;
  return drop;
}

/** Returns what removes it. */
async function makeBlankDatabase(): Promise<() => void> {
  const folder = mkdtempSync(path.join(tmpdir(), "runlens-blank-"));
  process.env.TEST_BLANK_DATABASE = path.join(folder, "database");
  setFlagsFromString(LAZY_WASM);
  const { openDatabase } = await import("../../server/store/database");
  await (await openDatabase({ folder: process.env.TEST_BLANK_DATABASE })).close();
  return () => rmSync(folder, { recursive: true, force: true });
}

async function importsOfSelectedTests({ vitest, config }: TestProject): Promise<(file: string) => boolean> {
  // In watch mode the selection can change later.
  if (vitest.config.watch) return () => true;
  try {
    const { metafile } = await build({
      entryPoints: vitest.state.getPaths(),
      absWorkingDir: config.root,
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      outdir: "unwritten",
      write: false,
      metafile: true,
      logLevel: "silent",
    });
    return (file) => file in metafile.inputs;
  } catch {
    // Vitest will report the broken file, and the other tests still need their set-up.
    return () => true;
  }
}

async function orSkip<T>(name: string, setting: string, prepare: () => Promise<T>): Promise<T | undefined> {
  try {
    return await prepare();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const problem = `${name} could not be set up. ${cause}\nInstall it, or set ${setting}.`;
    if (process.env.CI) throw new Error(problem);
    const warn = () => console.error(`\nSKIPPING EVERY TEST THAT NEEDS ${name.toUpperCase()}\n${problem}\n`);
    warn();
    // Again at the end, where a long run's output cannot bury it.
    process.once("exit", warn);
    return undefined;
  }
}
