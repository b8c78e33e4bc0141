import { route } from "@/app/_server/route";
import { connectionTestSchema } from "@/server/workbench/shapes/settings";

export const POST = route(
  { summary: "Test a model's connection", permission: "own", body: connectionTestSchema },
  ({ workbench, request, body }) => workbench.settings.test(body, request.signal),
);
