import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "See what deleting a requirement would remove", permission: "administer" },
  ({ workbench, actor, params }) => workbench.deletions.plan(actor, { kind: "requirement", id: params.id }),
);
