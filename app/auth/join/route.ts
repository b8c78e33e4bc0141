import { jsonBody } from "@/app/_server/requests";
import { openRoute } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";
import { joinSchema } from "@/server/workbench/shapes/people";

export const POST = openRoute(async ({ request, workbench: { access, invitations, sessions } }) => {
  access.refuseOtherOrigins(request);
  const { key, account } = await jsonBody(request, joinSchema);
  if (!account) return invitations.join(await access.admit(request, "signed_in"), key);
  const member = await invitations.joinAsNew(account, key);
  return withCookies(request, await sessions.begin(member.userId, "invitation"), Response.json(member));
});
