import { openRoute } from "@/app/_server/route";
import { Refusal } from "@/server/workbench/api";

export const GET = openRoute(async ({ workbench }) => {
  if (!(await workbench.isHealthy())) throw new Refusal("unavailable", "The database is not answering.");
  return { status: "ok" };
});
