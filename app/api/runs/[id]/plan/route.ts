import { route } from "@/app/_server/route";

export const GET = route("view", async ({ workbench, actor, params }) => ({
  steps: await workbench.runs.plan(actor, params.id),
}));
