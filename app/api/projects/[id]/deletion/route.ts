import { route } from "@/app/_server/route";

export const GET = route("administer", ({ workbench, actor, params }) =>
  workbench.deletions.plan(actor, { kind: "project", id: params.id }),
);
