import { z } from "zod";
import { jsonBody } from "@/app/_server/requests";
import { openRoute } from "@/app/_server/route";
import { beginSession, endSession, refuseOtherOrigins } from "@/app/_server/session";
import { Refusal } from "@/server/workbench/api";

export const POST = openRoute(async ({ request, workbench }) => {
  refuseOtherOrigins(request);
  const { token } = await jsonBody(request, z.object({ token: z.string().trim() }));
  if (!workbench.access.byToken(token))
    throw new Refusal("unauthenticated", "That is not this server's token.");
  await beginSession(request);
  return new Response(null, { status: 204 });
});

export const DELETE = openRoute(async ({ request }) => {
  refuseOtherOrigins(request);
  await endSession();
  return new Response(null, { status: 204 });
});
