import { route } from "@/app/_server/route";
import { dropSchema } from "@/server/workbench/shapes/delivery";

export const POST = route(
  { summary: "Drop a requirement", permission: "contribute", body: dropSchema },
  ({ workbench, actor, params, body }) => workbench.requirements.drop(actor, params.id, body.reason),
);
