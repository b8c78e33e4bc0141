import { route } from "@/app/_server/route";
import { auditFilterSchema } from "@/server/workbench/shapes/audit";

export const GET = route(
  { summary: "List the people in the audit trail", permission: "administer", query: auditFilterSchema },
  async ({ workbench, actor, query }) => ({
    people: await workbench.auditTrail.people(actor, query),
  }),
);
