import { type Manifest, manifestOf } from "../runtime/manifest";
import type { ComputeWith } from "../runtime/ports";
import type { Registry } from "../runtime/registry";
import { readContext } from "../runtime/workspace";
import type { Store } from "../store";
import type { Actor } from "./access";
import { callPlugin } from "./plugin-calls";
import { parseOrRefuse, Refusal } from "./refusal";
import type { Runs } from "./runs";

export interface Download {
  name: string;
  mediaType: string;
  /** Unknown for what is made as it is sent. */
  size?: number;
  bytes: AsyncIterable<Uint8Array>;
}

/** What a run has written. */
export class Documents {
  constructor(
    private readonly parts: { store: Store; runs: Runs; registry: Registry; computeWith: ComputeWith },
  ) {}

  async manifest(actor: Actor, runId: string): Promise<Manifest> {
    return manifestOf(await this.parts.runs.state(actor, runId));
  }

  async document(actor: Actor, runId: string, path: string): Promise<Download> {
    const { documents } = await this.manifest(actor, runId);
    const document = documents.find((candidate) => candidate.path === path);
    if (!document) {
      const written = documents.map((candidate) => candidate.path).join(", ") || "none";
      throw new Refusal("not_found", `The run has no such document. It has: ${written}.`);
    }
    return { ...(await this.blob(actor, runId, document.sha256)), name: path, mediaType: document.mediaType };
  }

  /** A blob that one of the run's events refers to. */
  async blob(actor: Actor, runId: string, sha256: string): Promise<Download> {
    const { runs, store } = this.parts;
    await runs.summary(actor, runId);
    const blob = /^[0-9a-f]{64}$/.test(sha256) && (await store.blobs.findInRun(runId, sha256));
    if (!blob) throw new Refusal("not_found", "The run has no blob with this hash.");
    return { name: sha256, mediaType: "text/plain", size: blob.size, bytes: store.blobs.stream(blob) };
  }

  async query(
    actor: Actor,
    runId: string,
    request: { name: string; args: unknown },
    signal: AbortSignal,
  ): Promise<unknown> {
    const { runs, store, registry, computeWith } = this.parts;
    const state = await runs.state(actor, runId);
    const { plugin } = state.brief;
    const query = new Map(Object.entries(registry.find(plugin.name)?.queries ?? {})).get(request.name);
    if (!query) throw new Refusal("not_found", `${plugin.name} has no query "${request.name}".`);
    const args = parseOrRefuse(query.arguments, request.args);
    return callPlugin(computeWith, signal, (compute) =>
      query.run(args, readContext(state, store.blobs.ofRun(runId), compute)),
    );
  }
}
