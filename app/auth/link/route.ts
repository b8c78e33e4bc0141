import { openRoute } from "@/app/_server/route";
import { withCookies } from "@/app/_server/session";

export const GET = openRoute(async ({ request, workbench }) => {
  const cookies = await workbench.accounts.signInByLink(new URL(request.url).searchParams.get("key") ?? "");
  const location = cookies ? "/" : "/sign-in?error=expired";
  return withCookies(request, cookies ?? [], new Response(null, { status: 303, headers: { location } }));
});
