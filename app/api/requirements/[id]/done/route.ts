import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { doneSchema } from "@/server/workbench/shapes/delivery";

export const POST = route("decide", async ({ workbench, actor, params, request }) =>
  workbench.requirements.finish(actor, params.id, (await jsonBody(request, doneSchema)).reason),
);
