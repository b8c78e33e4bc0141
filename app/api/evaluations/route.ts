import { route } from "@/app/_server/route";
import { createEvaluationSchema } from "@/server/workbench/shapes/evaluations";

export const GET = route(
  { summary: "List evaluations", permission: "view" },
  async ({ workbench, actor }) => ({
    evaluations: await workbench.evaluations.list(actor),
  }),
);

export const POST = route(
  { summary: "Start an evaluation", permission: "contribute", status: 202, body: createEvaluationSchema },
  ({ workbench, actor, body }) => workbench.evaluations.start(actor, body),
);
