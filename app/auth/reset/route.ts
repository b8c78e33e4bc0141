import { jsonBody } from "@/app/_server/requests";
import { openRoute } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";
import { resetPasswordSchema } from "@/server/workbench/shapes/people";

export const POST = openRoute(async ({ request, workbench }) => {
  workbench.access.refuseOtherOrigins(request);
  return withCookies(request, await workbench.accounts.reset(await jsonBody(request, resetPasswordSchema)));
});
