import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { namedSchema } from "@/server/workbench/shapes/people";

export const GET = route<object>("signed_in", async ({ workbench, actor }) => ({
  tokens: await workbench.tokens.list(actor),
}));

export const POST = route<object>(
  "signed_in",
  async ({ workbench, actor, request }) =>
    workbench.tokens.create(actor, (await jsonBody(request, namedSchema)).name),
  201,
);
