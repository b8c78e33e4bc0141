import { route } from "@/app/_server/route";

export const POST = route(
  { summary: "Ask for review again", permission: "contribute" },
  ({ workbench, actor, params }) => workbench.reviews.resubmit(actor, params.id),
);
