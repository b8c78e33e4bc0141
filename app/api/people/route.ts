import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "List everyone with an account", permission: "own" },
  async ({ workbench }) => ({
    people: await workbench.accounts.everyone(),
  }),
);
