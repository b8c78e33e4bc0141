import { route } from "@/app/_server/route";

export const DELETE = route(
  { summary: "Delete a file", permission: "administer", status: 204 },
  async ({ workbench, actor, params }) => {
    await workbench.deletions.delete(actor, { kind: "file", id: params.id });
  },
);
