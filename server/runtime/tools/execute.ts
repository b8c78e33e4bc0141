import type { ActiveRun } from "../active-run";
import { withCheckout } from "../agents/workplace";
import { InputError, type Tool, type ToolContext, ToolError } from "../contract";
import { untilAborted, withDeadline } from "../deadline";
import type { EventData } from "../events";
import { failureOf, Pause, RunFailure, ToolTimeout } from "../failure";
import { sha256 } from "../hash";
import { enforceLimits } from "../limits";
import { Questions } from "../models/questions";
import { fromPayload, toPayload } from "../payloads";
import type { PendingCall } from "../state";
import { readContext, stageWorkspace } from "../workspace";
import type { BuiltInTool } from "./built-in-tool";
import { prepareCall } from "./prepare";
import { progressOf } from "./progress";

type Result = Omit<EventData<"tool.finished">, "key" | "tool">;
type HookRun = NonNullable<Result["hooks"]>[number];

/** How far a call got, which is recorded whether it ends well or not. */
interface Trace {
  mayHaveActed: boolean;
  hooks?: HookRun[];
}

/** Schema, permission, hook, handler, hook, record. A call that fails is recorded, and the run goes on. */
export async function executeToolCall(run: ActiveRun, call: PendingCall): Promise<void> {
  const { journal, blobs } = run;
  const name = { key: call.key, tool: call.tool };
  const argumentText = await fromPayload(call.edited ?? call.arguments, blobs);
  // Nothing is awaited from here to the start, so calls in other steps cannot take the same last one.
  enforceLimits(journal.state, call.started ? undefined : "maxToolCalls");
  const prepared = prepareCall(run, call, argumentText);
  const effect = prepared.ok && "effect" in prepared.tool ? prepared.tool.effect : undefined;
  journal.add({ type: "tool.started", data: { ...name, effect } });
  if (!prepared.ok) return journal.add({ type: "tool.failed", data: { ...name, error: prepared.error } });

  const { tool, args } = prepared;
  const trace: Trace = { mayHaveActed: false };
  try {
    const result =
      "effect" in tool ? await invoke(run, call, tool, args, trace) : await answer(run, call, tool, args);
    journal.add({ type: "tool.finished", data: { ...name, ...result, hooks: trace.hooks } });
  } catch (thrown) {
    // An interrupted call gets no result, so it is made again when the run goes on.
    run.signal.throwIfAborted();
    if (thrown instanceof Pause || thrown instanceof RunFailure) throw thrown;
    const error = failureOf(thrown);
    journal.add({
      type: "tool.failed",
      data: { ...name, error, ...(trace.mayHaveActed && { inDoubt: true }), hooks: trace.hooks },
    });
    if (thrown instanceof InputError) throw new RunFailure(error);
  }
}

async function answer(run: ActiveRun, call: PendingCall, tool: BuiltInTool, args: unknown): Promise<Result> {
  const { output: text, notes = [], event } = await tool.answer(args, run, call);
  const output = await toPayload(text, run.blobs);
  if (event) run.journal.add(event);
  return { output, files: [], notes };
}

async function invoke(
  run: ActiveRun,
  { key, firstKey = key }: PendingCall,
  tool: Tool,
  args: unknown,
  trace: Trace,
): Promise<Result> {
  const { journal, plugin, blobs, computeWith } = run;
  const { brief, fork } = journal.state;
  // A call that a fork inherits is still the same action.
  const proposedIn = fork?.proposedIn.get(firstKey) ?? journal.runId;
  await journal.commit();
  const doubt = tool.effect === "external" ? " It may or may not have taken effect." : "";
  const reason = () =>
    new ToolTimeout(`${tool.name} was stopped after ${tool.timeoutMs / 1000} s, its time limit.${doubt}`);
  return withDeadline({ parent: run.signal, ms: tool.timeoutMs, reason }, async (signal, pauseClock) => {
    // A slow store is no fault of the tool.
    const get = (hash: string) => {
      const resumeClock = pauseClock();
      return blobs.get(hash).finally(resumeClock);
    };
    const committed = readContext(journal.state, { ...blobs, get }, computeWith(signal, pauseClock));
    const { workspace, store } = stageWorkspace(committed.workspace, tool.effect !== "read");
    const notes: string[] = [];
    const context: Omit<ToolContext<unknown>, "checkout"> = {
      ...committed,
      workspace,
      signal,
      runId: journal.runId,
      // A call that a person has changed is another action, which the other side must not take for a repeat.
      idempotencyKey: `${proposedIn}:${firstKey}:${sha256(JSON.stringify(args)).slice(0, 12)}`,
      goal: brief.goal,
      note: (text) => void notes.push(text),
      progress: progressOf(journal, key, signal),
      model: brief.model && new Questions(brief.model, run, key, signal, pauseClock),
    };

    const runHook = async (name: HookRun["name"], hook: () => unknown) => {
      signal.throwIfAborted();
      if (!plugin.hooks?.[name]) return;
      const start = performance.now();
      const record = (failed: boolean) => {
        trace.hooks = [...(trace.hooks ?? []), { name, ms: Math.round(performance.now() - start), failed }];
      };
      try {
        await untilAborted(signal, hook);
      } catch (error) {
        record(true);
        throw error;
      }
      record(false);
    };

    await runHook("beforeTool", () => plugin.hooks?.beforeTool?.({ tool: tool.name, args }, committed));
    trace.mayHaveActed = tool.effect === "external";
    // An abort does not wait for the handler, but does for the checkout, so that its processes are gone.
    const handled = withCheckout(run, { signal, workspace, writes: tool.effect === "write" }, (checkout) =>
      untilAborted(signal, () => tool.run(args, { ...context, checkout })),
    );
    const output = await handled.catch((error: unknown) => {
      if (error instanceof ToolError && !error.inDoubt) trace.mayHaveActed = false;
      throw error;
    });
    await runHook("afterTool", () => plugin.hooks?.afterTool?.({ tool: tool.name, args, output }, context));

    const text = typeof output === "string" ? output : (JSON.stringify(output) ?? "Done.");
    return { output: await toPayload(text, blobs), files: await store(blobs), notes };
  });
}
