import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { startTaskSchema } from "@/server/workbench/shapes/delivery";

export const POST = route("contribute", async ({ workbench, actor, params, request }) =>
  workbench.tasks.preview(actor, params.id, await jsonBody(request, startTaskSchema)),
);
