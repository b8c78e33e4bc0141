import { z } from "zod";
import { route } from "@/app/_server/route";

export const POST = route(
  {
    summary: "Ask one of the plugin's queries",
    permission: "view",
    params: z.object({ id: z.string(), name: z.string() }),
    body: z.unknown(),
  },
  ({ workbench, actor, params, request, body }) => {
    const query = { name: params.name, args: body };
    return workbench.documents.query(actor, params.id, query, request.signal);
  },
);
