import { route } from "@/app/_server/route";
import { todosAnswer } from "@/server/workbench/shapes/answers";

export const GET = route(
  { summary: "Get a run's to-do list", permission: "view", answer: todosAnswer },
  async ({ workbench, actor, params }) => ({
    todos: (await workbench.runs.state(actor, params.id)).todos,
  }),
);
