import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { createEvaluationSchema } from "@/server/workbench/shapes/evaluations";

export const GET = route<object>("view", async ({ workbench, actor }) => ({
  evaluations: await workbench.evaluations.list(actor),
}));

export const POST = route<object>(
  "contribute",
  async ({ workbench, actor, request }) =>
    workbench.evaluations.start(actor, await jsonBody(request, createEvaluationSchema)),
  202,
);
