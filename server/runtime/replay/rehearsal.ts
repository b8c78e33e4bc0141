import { setMaxListeners } from "node:events";
import type { ActiveRun } from "../active-run";
import type { Plugin, Tool } from "../contract";
import type { Failure, NewEvent, RunBrief } from "../events";
import { failureOf, Pause } from "../failure";
import { sha256 } from "../hash";
import { Journal } from "../journal";
import { ModelCalls } from "../models/calls";
import type { ComputeWith, EventLog, ModelProvider, ModelRequest, RunBlobs } from "../ports";
import type { Registry } from "../registry";
import type { RunState } from "../state";
import { Activity } from "./activity";
import { inputNow } from "./briefs";
import type { Piece } from "./pieces";
import { playback } from "./playback";
import type { Recording } from "./recording";

export interface World {
  recording: Recording;
  plugin: Plugin;
  registry: Registry;
  computeWith: ComputeWith;
}

/** What today's code did. It is `stalled` at a request that has no recorded reply, or at an `external` call. */
export interface Rehearsal {
  events: NewEvent[];
  stalled: boolean;
  /** Set if it would have ended the run. */
  failure?: Failure;
  requests: ModelRequest[];
  childBriefs: RunBrief[];
  /** The recording's, and those that it wrote. */
  blobs: RunBlobs;
}

/** Does some of a run's work on a copy of its recorded state, with nothing outside within reach. */
export async function rehearse(
  { recording, plugin, registry, computeWith }: World,
  recorded: RunState,
  piece: Piece | undefined,
  work: (run: ActiveRun) => Promise<void>,
): Promise<Rehearsal> {
  const activity = new Activity();
  const blobs = blobsOver(recording, activity);
  const events: NewEvent[] = [];
  const requests: ModelRequest[] = [];
  const childBriefs: RunBrief[] = [];
  const hasEvent = (type: NewEvent["type"]) => piece?.events.find((event) => event.type === type);

  const log: EventLog = {
    append: async (_runId, batch) => events.push(...batch) > 0,
    async *pages(childId) {
      const all = await activity.track(recording.events(childId));
      yield hasEvent("children.finished") ? all : all.slice(0, 1);
    },
  };
  const state = withoutWaiting(recorded, plugin, piece);
  const journal = new Journal(log, "replay", state);
  const play = playback({ piece, added: events, blobs, activity });
  const providers = new Map<string, ModelProvider>();
  for (const { provider, hostname } of [state.brief.model, state.brief.cheapModel].filter(
    (each) => each !== null,
  )) {
    const complete: ModelProvider["complete"] = (request, signal) => {
      if (!request.answerSchema) requests.push(request);
      return play(request, signal);
    };
    providers.set(provider, { hostname, complete });
  }
  const disarmed = (tool: Tool): Tool =>
    tool.effect === "external" ? { ...tool, run: (_args, { signal }) => activity.block(signal) } : tool;

  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const run: ActiveRun = {
    log,
    registry,
    journal,
    blobs,
    providers,
    plugin: { ...plugin, tools: plugin.tools.map(disarmed) },
    blobsOf: () => blobs,
    computeWith: (signal, pauseClock) => (task, argument) =>
      activity.track(computeWith(signal, pauseClock)(task, argument)),
    async startChildren(_parentId, _key, briefs) {
      childBriefs.push(...briefs);
      const started = hasEvent("children.started");
      return started?.type === "children.started"
        ? started.data.runs.map(({ id }) => id)
        : activity.block(stop.signal);
    },
    modelCalls: new ModelCalls(journal, providers),
    signal: stop.signal,
  };
  try {
    const outcome = await Promise.race([
      activity.stalled.then(() => ({ stalled: true })),
      work(run).then(
        () => ({ stalled: false }),
        (error: unknown) => ({
          stalled: false,
          failure: error instanceof Pause ? undefined : failureOf(error),
        }),
      ),
    ]);
    await journal.commit();
    return { ...outcome, events: [...events], requests, childBriefs, blobs };
  } finally {
    stop.abort();
  }
}

/** Every back-off is over. Questions that were asked had room, whichever order they are answered in now. */
function withoutWaiting(recorded: RunState, plugin: Plugin, piece: Piece | undefined): RunState {
  const state = structuredClone(recorded);
  state.brief.input = inputNow(state.brief, plugin);
  state.notBefore.clear();
  for (const step of state.steps.values()) step.retryAt = 0;
  return piece?.questions.length ? withRoom(state) : state;
}

/** Without the limits that lanes draw on in whatever order they happen to run. */
export function withRoom(state: RunState): RunState {
  const plenty = Number.MAX_SAFE_INTEGER;
  return {
    ...state,
    limits: { ...state.limits, maxToolCalls: plenty, maxTokens: plenty, maxCost: undefined },
  };
}

function blobsOver(recording: Recording, activity: Activity): RunBlobs {
  const written = new Map<string, Uint8Array>();
  return {
    async put(bytes) {
      const ref = { sha256: sha256(bytes), size: bytes.length };
      written.set(ref.sha256, bytes);
      return ref;
    },
    get: async (hash) => written.get(hash) ?? activity.track(recording.blob(hash)),
  };
}
