import { route } from "@/app/_server/route";
import { originOf } from "@/app/_server/session";
import { inviteSchema } from "@/server/workbench/shapes/people";

export const GET = route(
  { summary: "List open invitations", permission: "administer" },
  async ({ workbench, actor }) => ({
    invitations: await workbench.invitations.list(actor),
  }),
);

export const POST = route(
  { summary: "Invite someone", permission: "administer", status: 201, body: inviteSchema },
  ({ workbench, actor, request, body }) => workbench.invitations.create(actor, body, originOf(request)),
);
