import { jsonBody, queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { createRequirementSchema, listRequirementsSchema } from "@/server/workbench/shapes/delivery";

export const GET = route<object>("view", ({ workbench, actor, request }) =>
  workbench.requirements.list(actor, queryOf(request, listRequirementsSchema)),
);

export const POST = route<object>(
  "contribute",
  async ({ workbench, actor, request }) =>
    workbench.requirements.create(actor, await jsonBody(request, createRequirementSchema)),
  201,
);
