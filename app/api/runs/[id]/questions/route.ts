import { route } from "@/app/_server/route";
import { askQuestionSchema, listQuestionsSchema } from "@/server/workbench/shapes/questions";

export const GET = route(
  { summary: "List the questions about a run", permission: "view", query: listQuestionsSchema },
  ({ workbench, actor, params, query }) => workbench.questions.list(actor, params.id, query.cursor),
);

export const POST = route(
  { summary: "Ask a question about a run", permission: "contribute", status: 202, body: askQuestionSchema },
  ({ workbench, actor, params, body }) => workbench.questions.ask(actor, params.id, body),
);
