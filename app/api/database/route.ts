import { route } from "@/app/_server/route";

export const GET = route({ summary: "Diagnose the database", permission: "own" }, async ({ workbench }) => ({
  findings: await workbench.operations.diagnoseDatabase(),
}));
