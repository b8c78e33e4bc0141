import { openRoute } from "@/app/_server/route";
import { beginSession } from "@/app/_server/session";

export const GET = openRoute(async ({ request, workbench }) => {
  const valid = workbench.access.byPass("link", new URL(request.url).searchParams.get("key") ?? "");
  if (valid) await beginSession(request);
  return new Response(null, { status: 303, headers: { location: valid ? "/" : "/sign-in?error=expired" } });
});
