import { download } from "@/app/_server/responses";
import { openRoute } from "@/app/_server/route";

export const GET = openRoute<{ id: string }>(async ({ workbench: { runners }, request, params }) =>
  download({
    name: "workspace",
    mediaType: "application/octet-stream",
    bytes: await runners.workspace(runners.admit(request), params.id),
  }),
);
