import { route } from "@/app/_server/route";

export const POST = route(
  { summary: "Try again to publish a change", permission: "contribute" },
  ({ workbench, actor, params }) => workbench.publications.retry(actor, params.id),
);
