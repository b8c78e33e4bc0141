import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "See what deleting a project would remove", permission: "administer" },
  ({ workbench, actor, params }) => workbench.deletions.plan(actor, { kind: "project", id: params.id }),
);
