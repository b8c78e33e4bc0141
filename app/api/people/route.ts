import { route } from "@/app/_server/route";

export const GET = route<object>("own", async ({ workbench }) => ({
  people: await workbench.accounts.everyone(),
}));
