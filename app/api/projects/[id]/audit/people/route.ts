import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { auditFilterSchema } from "@/server/workbench/shapes/audit";

export const GET = route("administer", async ({ workbench, actor, request }) => ({
  people: await workbench.auditTrail.people(actor, queryOf(request, auditFilterSchema)),
}));
