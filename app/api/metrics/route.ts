import { route } from "@/app/_server/route";

export const GET = route("own", async ({ workbench }) => {
  const { type, text } = await workbench.operations.metrics();
  return new Response(text, { headers: { "content-type": type } });
});
