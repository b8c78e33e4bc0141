import { route } from "@/app/_server/route";

export const POST = route(
  { summary: "Copy the embedded database", permission: "own", status: 201 },
  async ({ workbench }) => ({ name: await workbench.operations.copyDatabase() }),
);
