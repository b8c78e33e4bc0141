import { route } from "@/app/_server/route";
import { listAuditSchema } from "@/server/workbench/shapes/audit";

export const GET = route(
  { summary: "List the audit trail", permission: "administer", query: listAuditSchema },
  ({ workbench, actor, query }) => workbench.auditTrail.list(actor, query),
);
