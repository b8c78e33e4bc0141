import { z } from "zod";
import { jsonBody } from "@/app/_server/requests";
import { openRoute } from "@/app/_server/route";

export const POST = openRoute(async ({ workbench: { runners }, request }) =>
  runners.ask(runners.admit(request), await jsonBody(request, z.unknown())),
);
