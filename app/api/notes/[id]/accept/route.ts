import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { acceptNoteSchema } from "@/server/workbench/shapes/notes";

export const POST = route("decide", async ({ workbench, actor, params, request }) =>
  workbench.notes.accept(actor, params.id, (await jsonBody(request, acceptNoteSchema)).text),
);
