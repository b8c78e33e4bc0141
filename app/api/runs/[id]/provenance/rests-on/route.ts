import { route } from "@/app/_server/route";
import { restsOnSchema } from "@/server/workbench/shapes/provenance";

export const POST = route(
  { summary: "Find what rests on some events", permission: "view", body: restsOnSchema },
  ({ workbench, actor, params, body }) => workbench.provenance.restsOn(actor, params.id, body.seqs),
);
