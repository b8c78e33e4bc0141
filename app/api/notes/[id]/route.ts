import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { noteSchema } from "@/server/workbench/shapes/notes";

export const PATCH = route("decide", async ({ workbench, actor, params, request }) =>
  workbench.notes.edit(actor, params.id, (await jsonBody(request, noteSchema)).text),
);

export const DELETE = route("decide", async ({ workbench, actor, params }) => {
  await workbench.notes.delete(actor, params.id);
  return new Response(null, { status: 204 });
});
