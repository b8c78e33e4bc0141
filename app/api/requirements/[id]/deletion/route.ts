import { route } from "@/app/_server/route";

export const GET = route("administer", ({ workbench, actor, params }) =>
  workbench.deletions.plan(actor, { kind: "requirement", id: params.id }),
);
