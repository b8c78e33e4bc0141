import fs from "node:fs";
import path from "node:path";
import { AgentError, type WorkplaceRequest } from "../../runtime/agents/ports";
import { lockIfFree, withLock } from "../file-lock";
import { removeTree } from "../remove-tree";
import type { Repositories } from "../repositories";
import type { Clone } from "../runtimes/agent-runtime";
import type { Sandbox } from "../sandbox/sandbox";
import { type CloneRequest, lendClone, STAMP } from "./clone";

export { MAX_PATCH_MB } from "./tree";

const UNUSED_MS = 7 * 24 * 3_600_000;
const RUN_ID = /^[\w-]{1,100}$/;

/** For a machine that has no such repository. `bundle` is what another's `Clone.bundle` gave. */
export interface BundleRequest extends Pick<CloneRequest, "assignment" | "patch" | "signal"> {
  runId: string;
  bundle: Uint8Array;
  /** What it may reach, if it has the `network` capability. */
  hosts?: string[];
}

/** The runs' clones in the data folder. Each is only a cache of a commit and a patch, and has one user at a time. */
export class Checkouts {
  private readonly folder: string;

  constructor(
    dataFolder: string,
    private readonly sandbox: Sandbox,
    private readonly repositories: Repositories,
  ) {
    this.folder = path.join(dataFolder, "checkouts");
  }

  async withClone<Result>(
    request: WorkplaceRequest,
    work: (clone: Clone) => Promise<Result>,
  ): Promise<Result> {
    const { repository, commit } = request.assignment;
    const settings = this.repositories.settings(repository);
    const mirror = async () => {
      await this.repositories.fetch(repository, commit, request.signal);
      return this.repositories.mirror(repository);
    };
    return this.lend(request.runId, { ...request, origin: { mirror }, settings }, work);
  }

  /** Such a clone has no check command. */
  withCloneOfBundle<Result>(
    { runId, bundle, hosts = [], ...request }: BundleRequest,
    work: (clone: Clone) => Promise<Result>,
  ): Promise<Result> {
    return this.lend(runId, { ...request, origin: { bundle }, settings: { hosts, checkMinutes: 0 } }, work);
  }

  /** Removes those whose run is not among the unfinished, or that were last used a week ago. None in use is touched. */
  async reclaim(unfinished: (runIds: string[]) => Promise<Iterable<string>>): Promise<string[]> {
    const runIds = fs.existsSync(this.folder)
      ? fs.readdirSync(this.folder).filter((name) => RUN_ID.test(name))
      : [];
    if (runIds.length === 0) return [];
    const wanted = new Set(await unfinished(runIds));
    const removed: string[] = [];
    const faults: unknown[] = [];
    for (const runId of runIds) {
      const root = path.join(this.folder, runId);
      const release = lockIfFree(`${root}.lock`);
      if (!release) continue;
      try {
        const stamp = path.join(root, STAMP);
        const lastUse = fs.statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
        if (wanted.has(runId) && Date.now() - lastUse < UNUSED_MS) continue;
        fs.rmSync(stamp, { force: true });
        await removeTree(root);
        removed.push(runId);
      } catch (error) {
        faults.push(error);
      } finally {
        release();
      }
    }
    if (faults.length > 0) throw faults[0];
    return removed;
  }

  private async lend<Result>(runId: string, request: CloneRequest, work: (clone: Clone) => Promise<Result>) {
    if (!RUN_ID.test(runId) || !/^[0-9a-f]{40}$/.test(request.assignment.commit))
      throw new AgentError("checkout_failed", "A clone needs a run's id and a commit's full SHA-1.");
    const { available, reason } = await this.sandbox.availability();
    if (!available) throw new AgentError("no_sandbox", reason);
    const root = path.join(this.folder, runId);
    return withLock(`${root}.lock`, request.signal, () => lendClone(root, request, this.sandbox, work));
  }
}
