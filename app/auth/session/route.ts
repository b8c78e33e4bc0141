import { openRoute } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";
import { signInSchema } from "@/server/workbench/shapes/people";

export const POST = openRoute(
  { summary: "Sign in with a password", permission: "own_page", body: signInSchema, status: 204 },
  async ({ request, workbench, body }) => withCookies(request, await workbench.accounts.signIn(body)),
);

export const DELETE = openRoute(
  { summary: "Sign out", permission: "own_page", status: 204 },
  async ({ request, workbench }) => withCookies(request, await workbench.sessions.end(request.headers)),
);
