import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "List the employees of all projects", permission: "own" },
  ({ workbench, actor }) => workbench.employees.all(actor),
);
