import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";
import { changePasswordSchema } from "@/server/workbench/shapes/people";

export const POST = route<object>("signed_in", async ({ workbench, actor, request }) =>
  withCookies(
    request,
    await workbench.accounts.changePassword(actor, await jsonBody(request, changePasswordSchema)),
  ),
);
