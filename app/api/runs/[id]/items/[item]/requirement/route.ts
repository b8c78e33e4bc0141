import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { fromItemSchema } from "@/server/workbench/shapes/delivery";

export const POST = route<{ id: string; item: string }>(
  "contribute",
  async ({ workbench, actor, params, request }) => {
    const item = { runId: params.id, itemId: params.item };
    return workbench.workItems.makeRequirement(
      actor,
      item,
      await jsonBody(request, fromItemSchema),
      request.signal,
    );
  },
  201,
);
