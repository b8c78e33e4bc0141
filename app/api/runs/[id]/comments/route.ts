import { jsonBody, queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { addCommentSchema } from "@/server/workbench/shapes/comments";
import { revisionQuerySchema } from "@/server/workbench/shapes/revisions";

export const GET = route("view", ({ workbench, actor, params, request }) =>
  workbench.comments.list(actor, params.id, queryOf(request, revisionQuerySchema).revision),
);

export const POST = route(
  "contribute",
  async ({ workbench, actor, params, request }) =>
    workbench.comments.add(actor, params.id, await jsonBody(request, addCommentSchema)),
  201,
);
