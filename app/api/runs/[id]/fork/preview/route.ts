import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { forkRunSchema } from "@/server/workbench/shapes/forks";

export const POST = route("contribute", async ({ workbench, actor, params, request }) =>
  workbench.forks.preview(actor, params.id, await jsonBody(request, forkRunSchema)),
);
