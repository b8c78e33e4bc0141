import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "Get the cause of a failure", permission: "view" },
  async ({ workbench, actor, params }) => ({
    cause: await workbench.inspection.cause(actor, params.id),
  }),
);
