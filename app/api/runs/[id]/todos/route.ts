import { route } from "@/app/_server/route";

export const GET = route("view", async ({ workbench, actor, params }) => ({
  todos: (await workbench.runs.state(actor, params.id)).todos,
}));
