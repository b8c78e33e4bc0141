import { jsonBody, queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { listNotesSchema, noteSchema } from "@/server/workbench/shapes/notes";

export const GET = route<object>("view", async ({ workbench, actor, request }) => ({
  notes: await workbench.notes.list(actor, queryOf(request, listNotesSchema)),
}));

export const POST = route<object>(
  "decide",
  async ({ workbench, actor, request }) =>
    workbench.notes.add(actor, (await jsonBody(request, noteSchema)).text),
  201,
);
