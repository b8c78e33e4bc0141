import { briefFor } from "../brief";
import type { NewEvent, RunEvent } from "../events";
import { fold } from "../fold";
import { sha256 } from "../hash";
import { advanceRun } from "../loop";
import { Registry } from "../registry";
import { readContext } from "../workspace";

/** Copies as a worker thread would, so that a task which cannot cross threads fails here too. */
export const computeInline = async (task, argument) =>
  structuredClone(await task.run(structuredClone(argument)));

/** One run on the real runtime, with its journal and blobs in memory, for tests that need many runs. */
export function memoryRun({ plugin, source, provider = undefined, ...request }: any) {
  const events: RunEvent[] = [];
  const stored = new Map<string, Uint8Array>();
  const blobs = {
    async put(bytes) {
      stored.set(sha256(bytes), bytes);
      return { sha256: sha256(bytes), size: bytes.length };
    },
    get: async (hash) => stored.get(hash),
  };
  const log = {
    async *pages(_runId, after) {
      yield events.slice(after);
    },
    async append(_runId, batch) {
      if (batch[0].seq !== events.length + 1) return false;
      events.push(...JSON.parse(JSON.stringify(batch)));
      return true;
    },
  };
  const add = (event: NewEvent) =>
    events.push({ ...event, seq: events.length + 1, at: new Date().toISOString() });

  stored.set(sha256(source.bytes), source.bytes);
  const brief = briefFor({
    plugin,
    source: { name: source.name, size: source.bytes.length, sha256: sha256(source.bytes) },
    goal: null,
    skill: null,
    planner: provider ? "stepwise" : "workflow",
    model: provider ? { provider: "default", name: "scripted", hostname: provider.hostname ?? "test" } : null,
    limits: {},
    ...request,
    input: plugin.input.parse({ file: "upload", ...request.input }),
  });
  add({ type: "run.created", data: brief });

  const runtime = {
    log,
    registry: new Registry([plugin]),
    blobsOf: () => blobs,
    computeWith: () => computeInline,
    providers: new Map(provider ? [["default", { hostname: "test", ...provider }]] : []),
  };
  return {
    events,
    runtime,
    add,
    state: () => fold(events),
    query(name, args) {
      const query = plugin.queries[name];
      return query.run(query.arguments.parse(args), readContext(fold(events), blobs, computeInline));
    },
    /** The text of every workspace file, by path. */
    files: (): Record<string, string> =>
      Object.fromEntries(
        [...fold(events).files].map(([path, file]) => [
          path,
          Buffer.from(stored.get(file.sha256)).toString(),
        ]),
      ),
    /** Claims the run, as a worker does, and advances it. */
    advance(letGo = new AbortController().signal) {
      const claimSeq = add({ type: "run.claimed", data: { worker: "test" } });
      return advanceRun(runtime, { runId: "run", claimSeq }, letGo);
    },
  };
}
