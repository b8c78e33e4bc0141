import { route } from "@/app/_server/route";
import { runAnswer } from "@/server/workbench/shapes/answers";

export const POST = route(
  { summary: "Cancel a run", permission: "contribute", answer: runAnswer },
  ({ workbench, actor, params }) => workbench.control.cancel(actor, params.id),
);
