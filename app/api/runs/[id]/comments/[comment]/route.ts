import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { resolveSchema } from "@/server/workbench/shapes/comments";

type Params = { id: string; comment: string };

export const PATCH = route<Params>("contribute", async ({ workbench, actor, params, request }) => {
  const { resolved } = await jsonBody(request, resolveSchema);
  await workbench.comments.resolve(actor, params.id, params.comment, resolved);
  return new Response(null, { status: 204 });
});

export const DELETE = route<Params>("contribute", async ({ workbench, actor, params }) => {
  await workbench.comments.delete(actor, params.id, params.comment);
  return new Response(null, { status: 204 });
});
