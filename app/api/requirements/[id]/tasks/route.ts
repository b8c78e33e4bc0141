import { idempotencyKeyOf, jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { startTaskSchema } from "@/server/workbench/shapes/delivery";

export const POST = route(
  "contribute",
  async ({ workbench, actor, params, request }) => {
    const key = idempotencyKeyOf(request);
    return workbench.tasks.start(actor, params.id, await jsonBody(request, startTaskSchema), key);
  },
  202,
);
