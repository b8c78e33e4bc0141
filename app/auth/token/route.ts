import { jsonBody } from "@/app/_server/requests";
import { openRoute } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";
import { ownerTokenSchema } from "@/server/workbench/shapes/people";

export const POST = openRoute(async ({ request, workbench }) => {
  workbench.access.refuseOtherOrigins(request);
  const { token } = await jsonBody(request, ownerTokenSchema);
  return withCookies(request, await workbench.accounts.signInByToken(token));
});
