import { route } from "@/app/_server/route";
import { createEmployeeSchema } from "@/server/workbench/shapes/delivery";

export const GET = route(
  { summary: "List the project's employees", permission: "view" },
  ({ workbench, actor }) => workbench.employees.ofProject(actor),
);

export const POST = route(
  { summary: "Create an employee", permission: "own", status: 201, body: createEmployeeSchema },
  ({ workbench, actor, body }) => workbench.employees.create(actor, body),
);
