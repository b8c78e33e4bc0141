import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { resumeRunSchema } from "@/server/workbench/api";

export const POST = route("contribute", async ({ workbench, actor, params, request }) =>
  workbench.control.resume(actor, params.id, await jsonBody(request, resumeRunSchema)),
);
