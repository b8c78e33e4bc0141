import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { createEmployeeSchema } from "@/server/workbench/shapes/delivery";

export const GET = route<object>("view", ({ workbench, actor }) => workbench.employees.ofProject(actor));

export const POST = route<object>(
  "own",
  async ({ workbench, actor, request }) =>
    workbench.employees.create(actor, await jsonBody(request, createEmployeeSchema)),
  201,
);
