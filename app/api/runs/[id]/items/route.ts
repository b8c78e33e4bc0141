import { route } from "@/app/_server/route";

export const GET = route("view", ({ workbench, actor, params, request }) =>
  workbench.workItems.list(actor, params.id, request.signal),
);
