import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { listAuditSchema } from "@/server/workbench/shapes/audit";

export const GET = route("administer", ({ workbench, actor, request }) =>
  workbench.auditTrail.list(actor, queryOf(request, listAuditSchema)),
);
