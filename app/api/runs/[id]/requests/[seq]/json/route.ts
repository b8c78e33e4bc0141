import { z } from "zod";
import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { seqSchema } from "@/server/workbench/shapes/inspection";

export const GET = route(
  {
    summary: "Download a model request as it was hashed",
    permission: "view",
    params: z.object({ id: z.string(), seq: seqSchema }),
    download: "application/json",
  },
  async ({ workbench, actor, params }) =>
    download(await workbench.inspection.requestJson(actor, params.id, params.seq)),
);
