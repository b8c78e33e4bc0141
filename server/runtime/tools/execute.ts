import type { ActiveRun } from "../active-run";
import { InputError, type Tool } from "../contract";
import { untilAborted, withDeadline } from "../deadline";
import type { EventData, ToolCall } from "../events";
import { failureOf, RunFailure } from "../failure";
import { fromPayload, toPayload } from "../payloads";
import { readContext, StagedWorkspace } from "../workspace";
import { prepareCall } from "./prepare";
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
      data: { ...name, ...(await invoke(run, prepared.tool, prepared.args)) },
    });
  } catch (thrown) {
    // An interrupted call gets no result, so whoever takes the run next makes it again.
    run.signal.throwIfAborted();
    const error = failureOf(thrown);
    journal.add({ type: "tool.failed", data: { ...name, error } });
    if (thrown instanceof InputError) throw new RunFailure(error);
  }
}

async function invoke(
  { journal: { state }, plugin: { hooks }, blobs, computeWith, signal: parent }: ActiveRun,
  tool: Tool,
  args: unknown,
): Promise<Omit<EventData<"tool.finished">, "key" | "tool">> {
  const reason = new RunFailure({
    code: "tool_timeout",
    message: `${tool.name} was stopped after ${tool.timeoutMs / 1000} s, its time limit.`,
  });
  return withDeadline({ parent, ms: tool.timeoutMs, reason }, async (signal, pauseClock) => {
    const committed = readContext(state, blobs, computeWith(signal, pauseClock));
    const workspace = new StagedWorkspace(committed.workspace, tool.effect !== "read");
    const notes: string[] = [];
    const context = {
      ...committed,
      workspace,
      signal,
      goal: state.brief.goal,
      note: (text: string) => void notes.push(text),
    };

    await untilAborted(signal, () => hooks?.beforeTool?.({ tool: tool.name, args }, committed));
    const output = await untilAborted(signal, () => tool.run(args, context));
    await untilAborted(signal, () => hooks?.afterTool?.({ tool: tool.name, args, output }, context));

    const text = typeof output === "string" ? output : (JSON.stringify(output) ?? "Done.");
    return { output: await toPayload(text, blobs), files: await workspace.store(blobs), notes };
  });
}
