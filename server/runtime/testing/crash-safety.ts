import { expect, vi } from "vitest";

export interface CrashTest {
  source: { name: string; bytes: Uint8Array };
  input?: object;
  limits?: object;
  /** For a model to make, one a turn. Without them, the plan is followed. */
  calls?: [string, object][];
  /** Answers the tools' questions, the same question always alike. */
  provider?: any;
  /** Where a double of an outside service records what it has done. */
  effects?: unknown[];
}

/** All that outlasts a process: the journals, and what had been done outside. */
interface Crash {
  name: string;
  journals: [string, unknown[]][];
  effects: unknown[];
  /** How many of the effects had been made when the latest `external` call started. */
  settled: number;
}

/**
 * Crashes a run before and after every commit, and requires that another worker brings it to the same
 * end, repeating nothing that had finished. `load` must import the plugin. Resolves with the number of
 * different states that the crashes left.
 */
export async function expectCrashSafe(load: () => Promise<any>, test: CrashTest): Promise<number> {
  const { effects = [] } = test;
  const calm = await newRun(load, test);
  const crashes = crashesOf(calm, effects);
  await finish(calm, () => false);
  expect(calm.events.at(-1), "The undisturbed run must succeed").toMatchObject({ type: "run.succeeded" });
  const expected = { work: workOf(calm), documents: documentsOf(calm), effects: [...effects] };

  // The last crash comes first, so one fresh copy of the plugin serves: it has never run the calls before.
  vi.resetModules();
  for (const crash of crashes.toReversed()) {
    const run = await newRun(load, test);
    run.runtime.blobsOf = calm.runtime.blobsOf;
    for (const [id, events] of crash.journals) run.journals.set(id, [...events]);
    effects.splice(0, effects.length, ...crash.effects);
    const wasDenied = await finish(run, () => crash.effects.length > crash.settled);

    const after = (fault: string) => `After a crash ${crash.name}, ${fault}`;
    expect(without(effects, expected.effects), after("an external effect was repeated")).toEqual([]);
    expect(without(workOf(run), expected.work), after("work was repeated or changed")).toEqual([]);
    if (wasDenied) continue;
    const { status, failure } = run.state();
    expect({ status, failure }, after("the run did not succeed")).toEqual({
      status: "succeeded",
      failure: null,
    });
    expect(await documentsOf(run), after("the documents differ")).toEqual(await expected.documents);
    expect(without(expected.effects, effects), after("an external effect was left out")).toEqual([]);
  }
  return crashes.length;
}

/** The runtime is imported with the plugin, since they must share their classes of error. */
async function newRun(load: () => Promise<any>, { calls, provider, effects: _, ...request }: CrashTest) {
  const [plugin, { memoryRun }, { ModelError }] = [
    await load(),
    await import("./memory-runtime"),
    await import("../ports"),
  ];
  async function complete(asked, ...rest) {
    if (!asked.answerSchema) return turnOf(calls, asked);
    return provider.complete(asked, ...rest).catch((error) => {
      throw "retry" in error ? new ModelError(error.code, error.message, error.retry, error.usage) : error;
    });
  }
  return memoryRun({
    ...request,
    plugin,
    provider: (calls || provider) && { complete },
    ...(calls ? { planner: "stepwise", goal: "Test the tools" } : { planner: "workflow" }),
    grants: plugin.tools.filter(({ effect }) => effect === "external").map(({ name }) => name),
  });
}

function turnOf(calls, { messages }) {
  const made = messages.filter(({ role }) => role === "assistant").length;
  const next = calls.slice(made, made + 1);
  return {
    text: "",
    calls: next.map(([tool, args]) => ({ id: "", tool, arguments: JSON.stringify(args) })),
    cutOff: false,
    usage: null,
  };
}

/** Fills as the run goes. Two crashes that would leave the same behind are one. */
function crashesOf({ runtime: { log }, journals }, effects: unknown[]): Crash[] {
  const crashes: Crash[] = [];
  let [last, settled] = ["", effects.length];
  function note(name: string) {
    const extent = [effects, ...journals.values()].map(({ length }) => length).join();
    if (extent === last) return;
    last = extent;
    const copies = [...journals].map(([id, events]): Crash["journals"][0] => [id, [...events]]);
    crashes.push({ name, journals: copies, effects: [...effects], settled });
  }
  const { append } = log;
  log.append = async (runId, batch, ...rest) => {
    const events = batch.map(({ seq, type, data }) => [seq, type, data.tool].filter(Boolean).join(" "));
    note(`before the commit of ${events.join(", ")}`);
    const isStored = await append(runId, batch, ...rest);
    if (batch.some(({ data }) => data.effect === "external")) settled = effects.length;
    if (batch.at(-1).type !== "run.succeeded") note(`after the commit of ${events.join(", ")}`);
    return isStored;
  };
  return crashes;
}

/** Plays a person who allows each call, unless it is in doubt and `wasMade`. Resolves with whether one was. */
async function finish(run, wasMade: () => boolean): Promise<boolean> {
  let wasDenied = false;
  for (;;) {
    if (!run.state().wait) await run.advance();
    const { wait } = run.state();
    if (wait?.for !== "approval") return wasDenied;
    const denies = wait.outcomeUnknown && !wasDenied && wasMade();
    wasDenied ||= denies;
    run.resume({ answer: { kind: denies ? "deny" : "allow" } });
  }
}

/** Each call, turn and question that was carried to its end. */
function workOf({ journals }): string[] {
  return journals
    .get("run")
    .filter(({ type }) => ["tool.finished", "model.finished", "question.finished"].includes(type))
    .map(({ type, data }) => `${type} ${data.key ?? data.turn}`);
}

async function documentsOf(run): Promise<Record<string, string>> {
  const { brief, files } = run.state();
  const read = async (path) =>
    Buffer.from(await run.runtime.blobsOf().get(files.get(path).sha256)).toString();
  return Object.fromEntries(
    await Promise.all(brief.documents.map(async ({ path }) => [path, await read(path)])),
  );
}

/** What is left of `all` once one equal value is taken out for each of `some`. */
function without(all: unknown[], some: unknown[]): unknown[] {
  const toTake = some.map((value) => JSON.stringify(value));
  return all.filter((value) => {
    const at = toTake.indexOf(JSON.stringify(value));
    return at < 0 || !toTake.splice(at, 1);
  });
}
