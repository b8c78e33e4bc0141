import { route } from "@/app/_server/route";

export const GET = route("contribute", ({ workbench, actor, params }) =>
  workbench.deletions.plan(actor, { kind: "run", id: params.id }),
);
