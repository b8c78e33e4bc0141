import { queryOf } from "@/app/_server/requests";
import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { auditFilterSchema } from "@/server/workbench/shapes/audit";

export const GET = route("administer", async ({ workbench, actor, request }) =>
  download(await workbench.auditTrail.export(actor, queryOf(request, auditFilterSchema))),
);
