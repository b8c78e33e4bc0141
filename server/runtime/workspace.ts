import type { Compute, ReadContext, Workspace, WorkspaceReader } from "./contract";
import type { BlobRef } from "./events";
import type { RunState } from "./fold";
import { fromPayload } from "./payloads";
import type { RunBlobs } from "./ports";

/** Relative, and the same on every file system, since documents are written to users' folders. */
export function isPortablePath(path: string): boolean {
  return path.split("/").every((part) => /^\w[\w.-]*$/.test(part));
}

/** What plugin code may see of a run as it stands. */
export function readContext(
  { brief, files }: Pick<RunState, "brief" | "files">,
  blobs: RunBlobs,
  compute: Compute,
): ReadContext<unknown> {
  return {
    input: brief.input,
    compute,
    workspace: {
      async read(path) {
        const file = files.get(path);
        return file && fromPayload(file, blobs);
      },
    },
    async source() {
      if (!brief.source) throw new Error("This run has no source file.");
      const { name, sha256 } = brief.source;
      return { name, sha256, bytes: await blobs.get(sha256) };
    },
  };
}

/** One tool call's writes, which nothing else sees until they are recorded with its result. */
export class StagedWorkspace implements Workspace {
  private readonly staged = new Map<string, string>();

  constructor(
    private readonly committed: WorkspaceReader,
    private readonly writable: boolean,
  ) {}

  async read(path: string): Promise<string | undefined> {
    return this.staged.get(path) ?? this.committed.read(path);
  }

  write(path: string, text: string): void {
    if (!this.writable) throw new Error(`A tool whose effect is "read" cannot write ${path}.`);
    if (!isPortablePath(path)) throw new Error(`"${path}" is not a plain relative path.`);
    this.staged.set(path, text);
  }

  async store(blobs: RunBlobs): Promise<(BlobRef & { path: string })[]> {
    const files = [];
    for (const [path, text] of this.staged) files.push({ path, ...(await blobs.put(Buffer.from(text))) });
    return files;
  }
}
