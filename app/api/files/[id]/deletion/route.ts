import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "See what deleting a file would remove", permission: "administer" },
  ({ workbench, actor, params }) => workbench.deletions.plan(actor, { kind: "file", id: params.id }),
);
