import { route } from "@/app/_server/route";

export const GET = route("own", async ({ workbench }) => ({
  findings: await workbench.operations.diagnoseDatabase(),
}));
