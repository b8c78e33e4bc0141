import { openRoute } from "@/app/_server/route";

export const GET = openRoute(async ({ request, workbench }) => {
  // Admitting someone takes the database, and a scrape must outlast that.
  if (!workbench.ownerKey.isIn(request.headers.get("authorization")))
    await workbench.access.admit(request, "own");
  const { type, text } = await workbench.operations.metrics();
  return new Response(text, { headers: { "content-type": type } });
});
