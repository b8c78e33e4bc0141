import { openRoute } from "@/app/_server/route";

export const GET = openRoute(
  { summary: "Get the Prometheus metrics", permission: "scraper", download: "text/plain" },
  async ({ workbench }) => {
    const { type, text } = await workbench.operations.metrics();
    return new Response(text, { headers: { "content-type": type } });
  },
);
