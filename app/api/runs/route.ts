import { idempotencyKeyOf, jsonBody, queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { createRunSchema } from "@/server/workbench/api";
import { listRunsSchema } from "@/server/workbench/shapes/run-list";

export const GET = route<object>("view", ({ workbench, actor, request }) =>
  workbench.runs.list(actor, queryOf(request, listRunsSchema)),
);

export const POST = route<object>(
  "contribute",
  async ({ workbench, actor, request }) => {
    const key = idempotencyKeyOf(request);
    return workbench.launcher.start(actor, await jsonBody(request, createRunSchema), key);
  },
  202,
);
