import { route } from "@/app/_server/route";

export const POST = route("view", async ({ workbench, actor }) => {
  await workbench.projects.setRole(actor, actor.userId, null);
  return new Response(null, { status: 204 });
});
