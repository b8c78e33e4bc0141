import { route } from "@/app/_server/route";
import { namedSchema } from "@/server/workbench/shapes/people";

export const GET = route(
  { summary: "List your API tokens", permission: "signed_in" },
  async ({ workbench, actor }) => ({
    tokens: await workbench.tokens.list(actor),
  }),
);

export const POST = route(
  { summary: "Create an API token", permission: "signed_in", status: 201, body: namedSchema },
  ({ workbench, actor, body }) => workbench.tokens.create(actor, body.name),
);
