import { route } from "@/app/_server/route";

export const POST = route(
  "own",
  async ({ workbench }) => ({ name: await workbench.operations.copyDatabase() }),
  201,
);
