import { z } from "zod";
import { openRoute } from "@/app/_server/route";

export const POST = openRoute(
  { summary: "Report on a turn", permission: "runner", body: z.unknown() },
  ({ workbench: { runners }, request, params, body }) =>
    runners.post(runners.admit(request), params.id, body),
);
