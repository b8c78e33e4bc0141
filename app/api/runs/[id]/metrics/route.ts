import { route } from "@/app/_server/route";

export const GET = route(
  async ({ workbench, actor, params }) => (await workbench.runs.state(actor, params.id)).metrics,
);
