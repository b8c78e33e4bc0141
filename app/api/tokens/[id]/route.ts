import { route } from "@/app/_server/route";

export const DELETE = route("signed_in", async ({ workbench, actor, params }) => {
  await workbench.tokens.revoke(actor, params.id);
  return new Response(null, { status: 204 });
});
