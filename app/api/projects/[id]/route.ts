import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { projectSchema } from "@/server/workbench/shapes/people";

export const GET = route("view", ({ workbench, actor }) => workbench.projects.get(actor));

export const PATCH = route("administer", async ({ workbench, actor, request }) =>
  workbench.projects.change(actor, await jsonBody(request, projectSchema.partial())),
);

export const DELETE = route("administer", async ({ workbench, actor, params }) => {
  await workbench.deletions.delete(actor, { kind: "project", id: params.id });
  return new Response(null, { status: 204 });
});
