import { idempotencyKeyOf, jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { forkRunSchema } from "@/server/workbench/shapes/forks";

export const GET = route("view", ({ workbench, actor, params }) => workbench.forks.origin(actor, params.id));

export const POST = route(
  "contribute",
  async ({ workbench, actor, params, request }) => {
    const key = idempotencyKeyOf(request);
    return workbench.forks.start(actor, params.id, await jsonBody(request, forkRunSchema), key);
  },
  202,
);
