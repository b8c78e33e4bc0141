import { queryOf } from "@/app/_server/requests";
import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { revisionQuerySchema } from "@/server/workbench/shapes/revisions";

export const GET = route("view", async ({ workbench, actor, params, request }) =>
  download(await workbench.bundles.zip(actor, params.id, queryOf(request, revisionQuerySchema).revision)),
);
