import { jsonBody, queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { askQuestionSchema, listQuestionsSchema } from "@/server/workbench/shapes/questions";

export const GET = route("view", ({ workbench, actor, params, request }) =>
  workbench.questions.list(actor, params.id, queryOf(request, listQuestionsSchema).cursor),
);

export const POST = route(
  "contribute",
  async ({ workbench, actor, params, request }) =>
    workbench.questions.ask(actor, params.id, await jsonBody(request, askQuestionSchema)),
  202,
);
