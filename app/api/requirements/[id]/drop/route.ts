import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { dropSchema } from "@/server/workbench/shapes/delivery";

export const POST = route("contribute", async ({ workbench, actor, params, request }) =>
  workbench.requirements.drop(actor, params.id, (await jsonBody(request, dropSchema)).reason),
);
