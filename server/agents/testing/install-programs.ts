import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import envPaths from "env-paths";

const CODEX = "@openai/codex@0.177.4";
const GEMINI = "@google/gemini-cli@0.72.0";

export const ensureCodex = () => ensureProgram(CODEX, "codex", process.env.CODEX_PATH);
export const ensureGemini = () => ensureProgram(GEMINI, "gemini", process.env.GEMINI_CLI_PATH);

/** The path of a package's program, which is installed into the user's cache on first need. */
async function ensureProgram(spec: string, name: string, configured: string | undefined): Promise<string> {
  if (configured && !existsSync(configured)) throw new Error(`There is no file ${configured}.`);
  const programs = path.join(envPaths("runlens", { suffix: "" }).cache, "test-programs");
  const folder = path.join(programs, path.basename(spec));
  const program = configured || path.join(folder, "node_modules/.bin", name);
  if (existsSync(program)) return program;

  console.error(`Installing ${spec} for the tests.`);
  await mkdir(programs, { recursive: true });
  // It appears whole or not at all, also if two test runs install it at once.
  const draft = await mkdtemp(`${folder}.draft-`);
  try {
    const quietly = [
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--no-update-notifier",
      "--prefer-offline",
    ];
    await promisify(execFile)("npm", ["install", "--prefix", draft, ...quietly, spec], { cwd: draft });
    await rename(draft, folder);
  } catch (error) {
    if (!existsSync(program)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return program;
}
