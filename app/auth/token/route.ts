import { openRoute } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";
import { ownerTokenSchema } from "@/server/workbench/shapes/people";

export const POST = openRoute(
  { summary: "Sign in with the owner's token", permission: "own_page", body: ownerTokenSchema, status: 204 },
  async ({ request, workbench, body }) =>
    withCookies(request, await workbench.accounts.signInByToken(body.token)),
);
