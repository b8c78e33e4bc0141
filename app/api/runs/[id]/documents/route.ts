import { attachment } from "@/app/_server/responses";
import { route } from "@/app/_server/route";

export const GET = route(async ({ workbench, actor, params, request }) => {
  const headers = new URL(request.url).searchParams.has("download") ? attachment("manifest.json") : {};
  return Response.json(await workbench.documents.manifest(actor, params.id), { headers });
});
