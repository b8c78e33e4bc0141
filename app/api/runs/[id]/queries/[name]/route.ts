import { z } from "zod";
import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";

export const POST = route<{ id: string; name: string }>(
  "view",
  async ({ workbench, actor, params, request }) => {
    const query = { name: params.name, args: await jsonBody(request, z.unknown()) };
    return workbench.documents.query(actor, params.id, query, request.signal);
  },
);
