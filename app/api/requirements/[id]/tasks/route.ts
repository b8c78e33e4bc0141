import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { idempotencyKeySchema, parseOrRefuse } from "@/server/workbench/api";
import { startTaskSchema } from "@/server/workbench/shapes/delivery";

export const POST = route(
  "contribute",
  async ({ workbench, actor, params, request }) => {
    const key = parseOrRefuse(
      idempotencyKeySchema,
      request.headers.get("idempotency-key"),
      "Idempotency-Key",
    );
    return workbench.tasks.start(actor, params.id, await jsonBody(request, startTaskSchema), key);
  },
  202,
);
