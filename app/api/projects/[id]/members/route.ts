import { route } from "@/app/_server/route";

export const GET = route({ summary: "List members", permission: "view" }, async ({ workbench, actor }) => ({
  members: await workbench.projects.members(actor),
}));
