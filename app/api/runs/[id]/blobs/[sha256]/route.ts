import { z } from "zod";
import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";

export const GET = route(
  {
    summary: "Download a blob by its hash",
    permission: "view",
    params: z.object({ id: z.string(), sha256: z.string() }),
    download: "*/*",
  },
  async ({ workbench, actor, params }) =>
    download(await workbench.documents.blob(actor, params.id, params.sha256)),
);
