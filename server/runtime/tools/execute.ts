import type { ActiveRun } from "../active-run";
import { InputError, type Tool, type ToolContext } from "../contract";
import { untilAborted, withDeadline } from "../deadline";
import type { EventData, ToolCall } from "../events";
import { failureOf, RunFailure, ToolTimeout } from "../failure";
import { fromPayload, toPayload } from "../payloads";
import { readContext, stageWorkspace } from "../workspace";
import { prepareCall } from "./prepare";
import { progressOf } from "./progress";
import { Questions } from "./questions";
import { todoTool } from "./todos";

/** Schema, permission, hook, handler, hook, record. A call that fails is recorded, and the run goes on. */
export async function executeToolCall(run: ActiveRun, call: ToolCall): Promise<void> {
  const { journal, plugin, blobs } = run;
  const name = { key: call.key, tool: call.tool };
  const tools = [
    ...plugin.tools,
    todoTool((todos) => journal.add({ type: "todos.updated", data: { todos } })),
  ];
  const prepared = prepareCall(call, await fromPayload(call.arguments, blobs), tools, journal.state.brief);

  journal.add({ type: "tool.started", data: name });
  if (!prepared.ok) return journal.add({ type: "tool.failed", data: { ...name, error: prepared.error } });
  await journal.commit();

  try {
    journal.add({
      type: "tool.finished",
      data: { ...name, ...(await invoke(run, call.key, prepared.tool, prepared.args)) },
    });
  } catch (thrown) {
    // An interrupted call gets no result, so whoever takes the run next makes it again.
    run.signal.throwIfAborted();
    const error = failureOf(thrown);
    journal.add({ type: "tool.failed", data: { ...name, error } });
    if (thrown instanceof InputError || thrown instanceof RunFailure) throw new RunFailure(error);
  }
}

async function invoke(
  run: ActiveRun,
  key: string,
  tool: Tool,
  args: unknown,
): Promise<Omit<EventData<"tool.finished">, "key" | "tool">> {
  const { journal, plugin, blobs, computeWith } = run;
  const { brief } = journal.state;
  const reason = new ToolTimeout(
    `${tool.name} was stopped after ${tool.timeoutMs / 1000} s, its time limit.`,
  );
  return withDeadline({ parent: run.signal, ms: tool.timeoutMs, reason }, async (signal, pauseClock) => {
    const committed = readContext(journal.state, blobs, computeWith(signal, pauseClock));
    const { workspace, store } = stageWorkspace(committed.workspace, tool.effect !== "read");
    const notes: string[] = [];
    const context: ToolContext<unknown> = {
      ...committed,
      workspace,
      signal,
      goal: brief.goal,
      note: (text) => void notes.push(text),
      progress: progressOf(journal, key, signal),
      model: brief.model && new Questions(brief.model.name, run, key, signal),
    };

    await untilAborted(signal, () => plugin.hooks?.beforeTool?.({ tool: tool.name, args }, committed));
    const output = await untilAborted(signal, () => tool.run(args, context));
    await untilAborted(signal, () => plugin.hooks?.afterTool?.({ tool: tool.name, args, output }, context));

    const text = typeof output === "string" ? output : (JSON.stringify(output) ?? "Done.");
    return { output: await toPayload(text, blobs), files: await store(blobs), notes };
  });
}
