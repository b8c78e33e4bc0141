import { route } from "@/app/_server/route";
import { saveEditSchema } from "@/server/workbench/shapes/revisions";

export const GET = route(
  { summary: "List revisions", permission: "view" },
  async ({ workbench, actor, params }) => ({
    revisions: await workbench.revisions.list(actor, params.id),
  }),
);

export const POST = route(
  { summary: "Save an edit", permission: "contribute", status: 201, body: saveEditSchema },
  ({ workbench, actor, params, body }) => workbench.revisions.save(actor, params.id, body),
);
