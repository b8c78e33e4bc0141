import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { auditFilterSchema } from "@/server/workbench/shapes/audit";

export const GET = route(
  {
    summary: "Download the audit trail",
    permission: "administer",
    query: auditFilterSchema,
    download: "text/csv",
  },
  async ({ workbench, actor, query }) => download(await workbench.auditTrail.export(actor, query)),
);
