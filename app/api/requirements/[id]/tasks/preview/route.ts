import { route } from "@/app/_server/route";
import { startTaskSchema } from "@/server/workbench/shapes/delivery";

export const POST = route(
  { summary: "Preview a task", permission: "contribute", body: startTaskSchema },
  ({ workbench, actor, params, body }) => workbench.tasks.preview(actor, params.id, body),
);
