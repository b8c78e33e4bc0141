import { z } from "zod";
import { route } from "@/app/_server/route";
import { seqSchema } from "@/server/workbench/shapes/inspection";

export const GET = route(
  {
    summary: "Get a model request",
    permission: "view",
    params: z.object({ id: z.string(), seq: seqSchema }),
  },
  ({ workbench, actor, params }) => workbench.inspection.request(actor, params.id, params.seq),
);
