import { z } from "zod";
import { openRoute } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";

export const GET = openRoute(
  {
    summary: "Sign in by the owner's link",
    permission: "anyone",
    query: z.object({ key: z.string().default("") }),
    status: 303,
  },
  async ({ request, workbench, query }) => {
    const cookies = await workbench.accounts.signInByLink(query.key);
    const location = cookies ? "/" : "/sign-in?error=expired";
    return withCookies(request, cookies ?? [], new Response(null, { status: 303, headers: { location } }));
  },
);
