import { route } from "@/app/_server/route";
import { resumeRunSchema } from "@/server/workbench/api";
import { runAnswer } from "@/server/workbench/shapes/answers";

export const POST = route(
  { summary: "Resume a run", permission: "contribute", body: resumeRunSchema, answer: runAnswer },
  ({ workbench, actor, params, body }) => workbench.control.resume(actor, params.id, body),
);
