import { z } from "zod";
import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";

/** Each tool decides access again, for the project or the run that it names. */
export const POST = route<object>("signed_in", async ({ workbench, request }) => {
  const message = await jsonBody(request, z.unknown());
  const { answerMcp } = await workbench.loadMcpServer();
  return answerMcp(workbench, request, message);
});
