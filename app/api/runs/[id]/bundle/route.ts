import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { revisionQuerySchema } from "@/server/workbench/shapes/revisions";

export const GET = route(
  {
    summary: "Download a whole run",
    permission: "view",
    query: revisionQuerySchema,
    download: "application/zip",
  },
  async ({ workbench, actor, params, query }) =>
    download(await workbench.bundles.zip(actor, params.id, query.revision)),
);
