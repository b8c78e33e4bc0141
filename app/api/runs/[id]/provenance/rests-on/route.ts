import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { restsOnSchema } from "@/server/workbench/shapes/provenance";

export const POST = route<{ id: string }>("view", async ({ workbench, actor, params, request }) =>
  workbench.provenance.restsOn(actor, params.id, (await jsonBody(request, restsOnSchema)).seqs),
);
