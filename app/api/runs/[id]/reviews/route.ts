import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { createReviewSchema } from "@/server/workbench/api";

export const GET = route("view", ({ workbench, actor, params }) => workbench.reviews.list(actor, params.id));

export const POST = route(
  "decide",
  async ({ workbench, actor, params, request }) =>
    workbench.reviews.decide(actor, params.id, await jsonBody(request, createReviewSchema)),
  201,
);
