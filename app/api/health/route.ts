import { openRoute } from "@/app/_server/route";
import { Refusal } from "@/server/workbench/api";

export const GET = openRoute(async ({ workbench }) => {
  const problem = await workbench.operations.health.problem();
  if (problem) throw new Refusal("unavailable", problem);
  return { status: "ok" };
});
