import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { projectSchema } from "@/server/workbench/shapes/people";

export const GET = route("view", ({ workbench, actor }) => workbench.projects.get(actor));

export const PATCH = route("administer", async ({ workbench, actor, request }) =>
  workbench.projects.change(actor, await jsonBody(request, projectSchema.partial())),
);
