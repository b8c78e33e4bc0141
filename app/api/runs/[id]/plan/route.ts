import { route } from "@/app/_server/route";
import { planAnswer } from "@/server/workbench/shapes/answers";

export const GET = route(
  { summary: "Get a run's plan", permission: "view", answer: planAnswer },
  async ({ workbench, actor, params }) => ({
    steps: await workbench.runs.plan(actor, params.id),
  }),
);
