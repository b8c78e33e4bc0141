import type { Plugin, Task } from "../runtime/contract";
import { headingFaults } from "../runtime/headings";
import { withQuestionPlugins } from "../runtime/runnable";

export interface TaskRequest {
  id: string;
  argument: unknown;
}

/** An error's class does not survive the way between threads, so the plugin contract's travel by code. */
export type TaskOutcome = { result: unknown } | { code: "invalid_input" | "tool_error"; message: string };

/** Every task there is, under the id by which the main thread asks a worker thread for it. */
export function tasksById(plugins: readonly Plugin[]): Map<string, Task> {
  return new Map<string, Task>([
    [headingFaults.name, headingFaults],
    ...withQuestionPlugins(plugins).flatMap(({ name, tasks = [] }) =>
      tasks.map((task) => [`${name}/${task.name}`, task] as const),
    ),
  ]);
}
