import { z } from "zod";
import { route } from "@/app/_server/route";
import { seqSchema } from "@/server/workbench/shapes/inspection";

export const GET = route(
  {
    summary: "Get a reply that is still arriving",
    permission: "view",
    params: z.object({ id: z.string(), seq: seqSchema }),
  },
  ({ workbench, actor, params }) => workbench.inspection.liveReply(actor, params.id, params.seq),
);
