import { jsonBody } from "@/app/_server/requests";
import { openRoute } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";
import { signInSchema } from "@/server/workbench/shapes/people";

export const POST = openRoute(async ({ request, workbench }) => {
  workbench.access.refuseOtherOrigins(request);
  return withCookies(request, await workbench.accounts.signIn(await jsonBody(request, signInSchema)));
});

export const DELETE = openRoute(async ({ request, workbench }) => {
  workbench.access.refuseOtherOrigins(request);
  return withCookies(request, await workbench.sessions.end(request.headers));
});
