import { route } from "@/app/_server/route";

export const GET = route("view", ({ workbench, actor, params }) =>
  workbench.forks.detailInFamily(actor, params.id),
);

export const DELETE = route("contribute", async ({ workbench, actor, params }) => {
  await workbench.deletions.delete(actor, { kind: "run", id: params.id });
  return new Response(null, { status: 204 });
});
