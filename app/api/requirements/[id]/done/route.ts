import { route } from "@/app/_server/route";
import { doneSchema } from "@/server/workbench/shapes/delivery";

export const POST = route(
  { summary: "Mark a requirement as done", permission: "decide", body: doneSchema },
  ({ workbench, actor, params, body }) => workbench.requirements.finish(actor, params.id, body.reason),
);
