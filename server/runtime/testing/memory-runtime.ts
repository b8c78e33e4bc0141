import { briefFor, requestBehind } from "../brief";
import { isFinished, type NewEvent, newEventSchema, type RunEvent } from "../events";
import { fold } from "../fold";
import { sha256 } from "../hash";
import { advanceRun } from "../loop";
import { Registry } from "../registry";
import { Replay } from "../replay";
import { sentTurns } from "../replay/recording";
import { readContext } from "../workspace";

/** Copies as a worker thread would, so that a task which cannot cross threads fails here too. */
export const computeInline = async (task, argument) =>
  structuredClone(await task.run(structuredClone(argument)));

/**
 * One run on the real runtime, with its journal and blobs in memory, for tests that need many runs.
 * `workspace` gives the files that it starts with, by path.
 */
export function memoryRun({
  plugin,
  source,
  provider = undefined,
  sharedTools = [],
  workspace = {},
  withWorkplace = undefined,
  ...request
}: any) {
  const journals = new Map<string, RunEvent[]>([["run", []]]);
  const stored = new Map<string, Uint8Array>();
  const keep = (bytes) => {
    stored.set(sha256(bytes), bytes);
    return { sha256: sha256(bytes), size: bytes.length };
  };
  const blobs = { put: async (bytes) => keep(bytes), get: async (hash) => stored.get(hash) };
  // As the database gives it back.
  const asStored = ({ seq, at, ...event }) => ({
    seq,
    at,
    ...newEventSchema.parse(JSON.parse(JSON.stringify(event))),
  });
  const log = {
    async *pages(runId, after) {
      yield journals.get(runId).slice(after);
    },
    async append(runId, batch) {
      const events = journals.get(runId);
      return batch[0].seq === events.length + 1 && events.push(...batch.map(asStored)) > 0;
    },
  };
  const add = (event: NewEvent, runId = "run") => {
    const events = journals.get(runId);
    return events.push(asStored({ ...event, seq: events.length + 1, at: new Date().toISOString() }));
  };
  const state = (runId = "run") => fold(journals.get(runId));

  const brief = briefFor({
    plugin,
    source: { name: source.name, ...keep(source.bytes) },
    goal: null,
    skill: null,
    planner: provider ? "stepwise" : "workflow",
    model: provider ? { provider: "default", name: "scripted", hostname: provider.hostname ?? "test" } : null,
    limits: {},
    sharedTools,
    files: Object.entries(workspace).map(([path, bytes]) => ({ path, ...keep(bytes) })),
    ...request,
    input: plugin.input.parse({ file: "upload", ...request.input }),
  });
  add({ type: "run.created", data: brief });

  const runtime = {
    log,
    registry: new Registry([plugin], sharedTools),
    blobsOf: () => blobs,
    withWorkplace,
    computeWith: () => computeInline,
    providers: new Map(provider ? [["default", { hostname: "test", ...provider }]] : []),
    startChildren: async (_parent, key, briefs) =>
      briefs.map((data, index) => {
        const id = `${key}/${index}`;
        if (!journals.has(id) && journals.set(id, [])) add({ type: "run.created", data }, id);
        return id;
      }),
  };
  const claim = (runId, letGo) =>
    advanceRun(
      runtime,
      { runId, claimSeq: add({ type: "run.claimed", data: { worker: "test" } }, runId) },
      letGo,
    );
  const bytes = (): Record<string, Uint8Array> =>
    Object.fromEntries([...state().files].map(([path, file]) => [path, stored.get(file.sha256)]));

  return {
    events: journals.get("run"),
    journals,
    runtime,
    add,
    state,
    query(name, args) {
      const query = plugin.queries[name];
      return query.run(query.arguments.parse(args), readContext(state(), blobs, computeInline));
    },
    /** Every workspace file, by path. */
    bytes,
    files: (): Record<string, string> =>
      Object.fromEntries(Object.entries(bytes()).map(([path, each]) => [path, Buffer.from(each).toString()])),
    /** Claims the run, as a worker does, and advances it and any children that it waits for. */
    async advance(letGo = new AbortController().signal) {
      do {
        for (const id of journals.keys())
          if (id !== "run" && !isFinished(state(id).status)) await claim(id, letGo);
        await claim("run", letGo);
      } while (state().wait?.for === "children");
    },
    /** Makes it a fork of what it was, whose journal is returned. `changes` are to its request. */
    async fork(atSeq, changes = {}) {
      const forked = briefFor({ ...requestBehind(state().brief), plugin, sharedTools, ...changes });
      const original = [...journals.get("run")];
      journals.get("run").length = atSeq;
      for (const id of journals.keys()) if (id !== "run") journals.delete(id);
      add({
        type: "run.forked",
        data: { by: "owner", runId: "original", brief: forked },
      });
      return original;
    },
    /** What differs when the run is replayed on this version of its plugin. */
    async replay(today = plugin) {
      const events = async (id = "run") => journals.get(id);
      const turns = async (id) => all(sentTurns([await events(id)], blobs));
      const recording = { events, turns, blob: blobs.get };
      const { computeWith } = runtime;
      return all(
        new Replay({ recording, plugin: today, registry: new Registry([today]), computeWith }).differences(),
      );
    },
    /** As a person would. `answer` is the event's. */
    resume({ limits = {}, answer = null, settings = undefined }: any = {}) {
      add({
        type: "run.resumed",
        data: { by: "owner", limits: { ...state().limits, ...limits }, answer, settings },
      });
    },
  };
}

async function all(values) {
  const list = [];
  for await (const value of values) list.push(value);
  return list;
}
