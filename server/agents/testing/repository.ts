import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratchFolder } from "../../../e2e/testing/server";
import { Checkouts } from "../checkouts";
import { Repositories } from "../repositories";
import { WITHOUT_USER_CONFIG } from "../repositories/git";
import { repositoriesSchema } from "../repositories/settings";
import { createSandbox } from "../sandbox";

/** For `describe.skipIf`. The global set-up says why, and in CI it fails instead. */
export const noSandbox = process.env.TEST_SANDBOX === "";

/** Null removes a file. */
type Files = Record<string, string | Uint8Array | null>;

/** A bare repository at `url`, whose branch `main` has one commit. `work` is a working checkout of it. */
export function testRepository(files: Files) {
  const root = scratchFolder();
  const [url, work] = [path.join(root, "origin.git"), path.join(root, "work")];
  const run = (cwd: string, ...args: string[]) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      cwd,
      env: { PATH: process.env.PATH, ...WITHOUT_USER_CONFIG },
      encoding: "utf8",
    }).trim();
  run(root, "init", "-q", "--template=", "-b", "main", "--bare", url);
  run(root, "init", "-q", "--template=", "-b", "main", work);

  /** Adds a commit to `main`, and returns it. */
  function push(changes: Files): string {
    for (const [name, content] of Object.entries(changes)) {
      const file = path.join(work, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (content === null) fs.rmSync(file);
      else fs.writeFileSync(file, content);
    }
    run(work, "-c", "core.safecrlf=false", "add", "--all", "--force");
    run(work, "commit", "-q", "--allow-empty", "-m", "Change the files");
    run(work, "push", "-q", "--force", url, "main");
    return run(work, "rev-parse", "HEAD");
  }
  return { url, work, commit: push(files), push, git: (...args: string[]) => run(url, ...args) };
}

/** The same, configured as `shop` with these settings, in a new data folder. */
export function testCheckouts(files: Files, settings: object = {}, sandboxSettings: object = {}) {
  const repository = testRepository(files);
  const home = scratchFolder();
  const repositories = new Repositories(
    repositoriesSchema.parse({ shop: { url: repository.url, ...settings } }),
    home,
  );
  const sandbox = createSandbox({ hidden: [home], ...sandboxSettings });
  const checkouts = new Checkouts(home, sandbox, repositories);

  /** By default for the run `run-1`, with no patch, and with every capability but the network. */
  const request = ({
    runId = "run-1",
    capabilities = ["read_code", "write_code", "run_commands"],
    commit = repository.commit,
    patch = new Uint8Array(),
    signal = new AbortController().signal,
  } = {}) => ({
    runId,
    patch,
    signal,
    assignment: { repository: "shop", commit, capabilities, runtime: "native" },
  });
  return { ...repository, home, repositories, sandbox, checkouts, request };
}
