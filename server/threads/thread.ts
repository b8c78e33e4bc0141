// The entry of every worker thread, bundled as dist/thread.js.
import { plugins } from "@/plugins";
import { collectGarbageSoon } from "../garbage";
import { InputError, ToolError } from "../runtime/contract";
import { type TaskOutcome, type TaskRequest, tasksById } from "./tasks";

const tasks = tasksById(plugins);

/** A collection holds up the next task by about 50 ms, which is too much between an edit and its check. */
const LONG_TASK_MS = 1000;

export default async function runTask({ id, argument }: TaskRequest): Promise<TaskOutcome> {
  const task = tasks.get(id);
  if (!task) throw new Error(`This build has no task ${id}. Restart RunLens.`);
  const started = performance.now();
  try {
    return { result: await task.run(argument as never) };
  } catch (error) {
    if (error instanceof InputError || error instanceof ToolError)
      return { code: error.code, message: error.message };
    throw error;
  } finally {
    if (performance.now() - started > LONG_TASK_MS) collectGarbageSoon();
  }
}
