import { z } from "zod";
import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { documentQuerySchema } from "@/server/workbench/shapes/revisions";

export const GET = route(
  {
    summary: "Download a document",
    permission: "view",
    params: z.object({ id: z.string(), path: z.array(z.string()) }),
    query: documentQuerySchema,
    download: "*/*",
  },
  async ({ workbench, actor, params, query }) => {
    return download(await workbench.documents.document(actor, params.id, params.path.join("/"), query));
  },
);
