import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";

export const GET = route<{ id: string; sha256: string }>("view", async ({ workbench, actor, params }) =>
  download(await workbench.documents.blob(actor, params.id, params.sha256)),
);
