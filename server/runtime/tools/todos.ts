import { z } from "zod";
import { todoSchema } from "../events";
import { defineBuiltIn } from "./built-in-tool";

export const writeTodos = defineBuiltIn({
  name: "write_todos",
  description: "Replaces your to-do list, which the user sees while you work.",
  arguments: z.object({ todos: z.array(todoSchema).min(1).max(30) }),
  isFor: ({ parent }) => parent === null,
  async answer({ todos }) {
    const output = `${todos.filter((todo) => todo.status !== "done").length} of ${todos.length} left to do.`;
    return { output, event: { type: "todos.updated", data: { todos } } };
  },
});
