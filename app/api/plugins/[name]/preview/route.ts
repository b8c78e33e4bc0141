import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { previewSchema } from "@/server/workbench/api";

export const POST = route<{ name: string }>("contribute", async ({ workbench, actor, params, request }) => {
  const { input } = await jsonBody(request, previewSchema);
  return workbench.previews.preview(actor, params.name, input, request.signal);
});
