import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { idempotencyKeySchema, parseOrRefuse } from "@/server/workbench/api";
import { forkRunSchema } from "@/server/workbench/shapes/forks";

export const GET = route("view", ({ workbench, actor, params }) => workbench.forks.origin(actor, params.id));

export const POST = route(
  "contribute",
  async ({ workbench, actor, params, request }) => {
    const key = parseOrRefuse(
      idempotencyKeySchema,
      request.headers.get("idempotency-key"),
      "Idempotency-Key",
    );
    return workbench.forks.start(actor, params.id, await jsonBody(request, forkRunSchema), key);
  },
  202,
);
