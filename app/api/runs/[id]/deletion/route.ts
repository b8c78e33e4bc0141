import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "See what deleting a run would remove", permission: "contribute" },
  ({ workbench, actor, params }) => workbench.deletions.plan(actor, { kind: "run", id: params.id }),
);
