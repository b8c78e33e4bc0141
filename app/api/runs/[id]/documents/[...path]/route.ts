import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";

export const GET = route<{ id: string; path: string[] }>("view", async ({ workbench, actor, params }) =>
  download(await workbench.documents.document(actor, params.id, params.path.join("/"))),
);
