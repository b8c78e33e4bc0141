import { route } from "@/app/_server/route";

export const DELETE = route<{ invitation: string }>("administer", async ({ workbench, actor, params }) => {
  await workbench.invitations.withdraw(actor, params.invitation);
  return new Response(null, { status: 204 });
});
