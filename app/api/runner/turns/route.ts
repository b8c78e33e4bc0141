import { z } from "zod";
import { openRoute } from "@/app/_server/route";

export const POST = openRoute(
  { summary: "Ask for a turn", permission: "runner", body: z.unknown() },
  ({ workbench: { runners }, request, body }) => runners.ask(runners.admit(request), body),
);
