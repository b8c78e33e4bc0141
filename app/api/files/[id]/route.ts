import { route } from "@/app/_server/route";

export const DELETE = route("administer", async ({ workbench, actor, params }) => {
  await workbench.deletions.delete(actor, { kind: "file", id: params.id });
  return new Response(null, { status: 204 });
});
