import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { projectSchema } from "@/server/workbench/shapes/people";

export const GET = route<object>("signed_in", async ({ workbench, actor }) => ({
  projects: await workbench.projects.of(actor.userId),
}));

export const POST = route<object>(
  "own",
  async ({ workbench, actor, request }) =>
    workbench.projects.create(actor, await jsonBody(request, projectSchema)),
  201,
);
