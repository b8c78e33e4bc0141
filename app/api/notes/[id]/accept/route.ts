import { route } from "@/app/_server/route";
import { acceptNoteSchema } from "@/server/workbench/shapes/notes";

export const POST = route(
  { summary: "Accept a proposed note", permission: "decide", body: acceptNoteSchema },
  ({ workbench, actor, params, body }) => workbench.notes.accept(actor, params.id, body.text),
);
