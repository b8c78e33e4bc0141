import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { connectionTestSchema } from "@/server/workbench/shapes/settings";

export const POST = route<object>("own", async ({ workbench, request }) =>
  workbench.settings.test(await jsonBody(request, connectionTestSchema), request.signal),
);
