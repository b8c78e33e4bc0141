import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { changeRequirementSchema } from "@/server/workbench/shapes/delivery";

export const GET = route("view", ({ workbench, actor, params }) =>
  workbench.requirements.get(actor, params.id),
);

export const PATCH = route("contribute", async ({ workbench, actor, params, request }) =>
  workbench.requirements.change(actor, params.id, await jsonBody(request, changeRequirementSchema)),
);

export const DELETE = route("administer", async ({ workbench, actor, params }) => {
  await workbench.deletions.delete(actor, { kind: "requirement", id: params.id });
  return new Response(null, { status: 204 });
});
