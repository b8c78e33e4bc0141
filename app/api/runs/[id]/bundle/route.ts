import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";

export const GET = route("view", async ({ workbench, actor, params }) =>
  download(await workbench.bundles.zip(actor, params.id)),
);
