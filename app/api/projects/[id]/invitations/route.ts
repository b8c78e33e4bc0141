import { jsonBody } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { originOf } from "@/app/_server/session";
import { inviteSchema } from "@/server/workbench/shapes/people";

export const GET = route("administer", async ({ workbench, actor }) => ({
  invitations: await workbench.invitations.list(actor),
}));

export const POST = route(
  "administer",
  async ({ workbench, actor, request }) =>
    workbench.invitations.create(actor, await jsonBody(request, inviteSchema), originOf(request)),
  201,
);
