import { route } from "@/app/_server/route";

export const GET = route("view", async ({ workbench, actor, params }) => ({
  cause: await workbench.inspection.cause(actor, params.id),
}));
