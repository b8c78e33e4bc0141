import { z } from "zod";
import { defineTool } from "../contract";
import { type Todo, todoSchema } from "../events";

export const TODO_TOOL = "write_todos";

/** The one tool that the runtime offers a model beside the plugin's own. */
export function todoTool(onUpdate: (todos: Todo[]) => void) {
  return defineTool({
    name: TODO_TOOL,
    description: "Optional. Replaces your to-do list, which the user sees while you work.",
    arguments: z.object({ todos: z.array(todoSchema).max(30) }),
    effect: "read",
    timeoutMs: 1000,
    async run({ todos }) {
      onUpdate(todos);
      return `${todos.filter((todo) => todo.status !== "done").length} of ${todos.length} left to do.`;
    },
  });
}
