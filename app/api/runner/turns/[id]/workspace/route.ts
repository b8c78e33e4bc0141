import { download } from "@/app/_server/responses";
import { openRoute } from "@/app/_server/route";

export const GET = openRoute(
  { summary: "Download a turn's workspace", permission: "runner", download: "application/octet-stream" },
  async ({ workbench: { runners }, request, params }) =>
    download({
      name: "workspace",
      mediaType: "application/octet-stream",
      bytes: await runners.workspace(runners.admit(request), params.id),
    }),
);
