import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "List the values that runs can be filtered by", permission: "view" },
  ({ workbench, actor }) => workbench.statistics.filterChoices(actor),
);
