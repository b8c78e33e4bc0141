import { queryOf } from "@/app/_server/requests";
import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { documentQuerySchema } from "@/server/workbench/shapes/revisions";

export const GET = route<{ id: string; path: string[] }>(
  "view",
  async ({ workbench, actor, params, request }) => {
    const query = queryOf(request, documentQuerySchema);
    return download(await workbench.documents.document(actor, params.id, params.path.join("/"), query));
  },
);
