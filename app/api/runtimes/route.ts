import { route } from "@/app/_server/route";

export const GET = route<object>("signed_in", async ({ workbench }) => ({
  runtimes: await workbench.runtimes(),
}));
