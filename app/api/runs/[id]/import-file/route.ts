import { queryOf } from "@/app/_server/requests";
import { download } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { originOf } from "@/app/_server/session";
import { importFileQuerySchema } from "@/server/workbench/shapes/trackers";

export const GET = route("view", async ({ workbench, actor, params, request }) => {
  const run = { runId: params.id, origin: originOf(request) };
  const query = queryOf(request, importFileQuerySchema);
  return download(await workbench.importFiles.download(actor, run, query, request.signal));
});
