import { route } from "@/app/_server/route";

export const POST = route(
  { summary: "Refresh the state of a pull request", permission: "contribute" },
  ({ workbench, actor, params }) => workbench.publications.refresh(actor, params.id),
);
