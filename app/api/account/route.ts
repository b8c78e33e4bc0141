import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { namedSchema } from "@/server/workbench/shapes/people";

export const GET = route<object>("signed_in", ({ workbench, actor }) => workbench.accounts.get(actor));

export const PATCH = route<object>("signed_in", async ({ workbench, actor, request }) =>
  workbench.accounts.rename(actor, (await jsonBody(request, namedSchema)).name),
);
