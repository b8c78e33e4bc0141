import { openRoute } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";
import { resetPasswordSchema } from "@/server/workbench/shapes/people";

export const POST = openRoute(
  {
    summary: "Set a password by a reset link",
    permission: "own_page",
    body: resetPasswordSchema,
    status: 204,
  },
  async ({ request, workbench, body }) => withCookies(request, await workbench.accounts.reset(body)),
);
