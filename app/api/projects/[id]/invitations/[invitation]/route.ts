import { z } from "zod";
import { route } from "@/app/_server/route";

export const DELETE = route(
  {
    summary: "Withdraw an invitation",
    permission: "administer",
    status: 204,
    params: z.object({ id: z.string(), invitation: z.string() }),
  },
  async ({ workbench, actor, params }) => {
    await workbench.invitations.withdraw(actor, params.invitation);
  },
);
