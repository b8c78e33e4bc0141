import { route } from "@/app/_server/route";

export const GET = route("view", async ({ workbench, actor }) => ({
  members: await workbench.projects.members(actor),
}));
