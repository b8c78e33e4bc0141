import { route } from "@/app/_server/route";

export const POST = route(
  { summary: "Reopen a requirement", permission: "contribute" },
  ({ workbench, actor, params }) => workbench.requirements.reopen(actor, params.id),
);
