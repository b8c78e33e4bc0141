import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { parseOrRefuse } from "@/server/workbench/api";
import { seqSchema } from "@/server/workbench/shapes/inspection";

export const GET = route<{ id: string; seq: string }>("view", async ({ workbench, actor, params }) =>
  download(
    await workbench.inspection.requestJson(actor, params.id, parseOrRefuse(seqSchema, params.seq, "seq")),
  ),
);
