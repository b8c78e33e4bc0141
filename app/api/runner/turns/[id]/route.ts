import { z } from "zod";
import { jsonBody } from "@/app/_server/requests";
import { openRoute } from "@/app/_server/route";

export const POST = openRoute<{ id: string }>(async ({ workbench: { runners }, request, params }) =>
  runners.post(runners.admit(request), params.id, await jsonBody(request, z.unknown())),
);
