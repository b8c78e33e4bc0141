import { route } from "@/app/_server/route";
import { parseOrRefuse } from "@/server/workbench/api";
import { seqSchema } from "@/server/workbench/shapes/inspection";

export const GET = route<{ id: string; seq: string }>("view", ({ workbench, actor, params }) =>
  workbench.inspection.request(actor, params.id, parseOrRefuse(seqSchema, params.seq, "seq")),
);
