import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { saveEditSchema } from "@/server/workbench/shapes/revisions";

export const GET = route("view", async ({ workbench, actor, params }) => ({
  revisions: await workbench.revisions.list(actor, params.id),
}));

export const POST = route(
  "contribute",
  async ({ workbench, actor, params, request }) =>
    workbench.revisions.save(actor, params.id, await jsonBody(request, saveEditSchema)),
  201,
);
