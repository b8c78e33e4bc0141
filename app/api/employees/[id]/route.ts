import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { changeEmployeeSchema } from "@/server/workbench/shapes/delivery";

export const PATCH = route("own", async ({ workbench, actor, params, request }) =>
  workbench.employees.change(actor, params.id, await jsonBody(request, changeEmployeeSchema)),
);
