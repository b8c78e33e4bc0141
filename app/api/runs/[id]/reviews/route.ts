import { route } from "@/app/_server/route";
import { createReviewSchema } from "@/server/workbench/api";
import { reviewAnswer } from "@/server/workbench/shapes/answers";

export const GET = route({ summary: "List reviews", permission: "view" }, ({ workbench, actor, params }) =>
  workbench.reviews.list(actor, params.id),
);

export const POST = route(
  {
    summary: "Decide on a draft",
    permission: "decide",
    status: 201,
    body: createReviewSchema,
    answer: reviewAnswer,
  },
  ({ workbench, actor, params, body }) => workbench.reviews.decide(actor, params.id, body),
);
