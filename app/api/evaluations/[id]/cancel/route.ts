import { route } from "@/app/_server/route";

export const POST = route(
  { summary: "Cancel an evaluation", permission: "contribute" },
  ({ workbench, actor, params }) => workbench.evaluations.cancel(actor, params.id),
);
