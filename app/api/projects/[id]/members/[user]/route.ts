import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { memberSchema } from "@/server/workbench/shapes/people";

export const PATCH = route<{ user: string }>("administer", async ({ workbench, actor, params, request }) => {
  await workbench.projects.setRole(actor, params.user, (await jsonBody(request, memberSchema)).role);
  return new Response(null, { status: 204 });
});

export const DELETE = route<{ user: string }>("administer", async ({ workbench, actor, params }) => {
  await workbench.projects.setRole(actor, params.user, null);
  return new Response(null, { status: 204 });
});
