import { z } from "zod";
import { route } from "@/app/_server/route";
import { memberSchema } from "@/server/workbench/shapes/people";

export const PATCH = route(
  {
    summary: "Change a member's role",
    permission: "administer",
    status: 204,
    params: z.object({ id: z.string(), user: z.string() }),
    body: memberSchema,
  },
  async ({ workbench, actor, params, body }) => {
    await workbench.projects.setRole(actor, params.user, body.role);
  },
);

export const DELETE = route(
  {
    summary: "Remove a member",
    permission: "administer",
    status: 204,
    params: z.object({ id: z.string(), user: z.string() }),
  },
  async ({ workbench, actor, params }) => {
    await workbench.projects.setRole(actor, params.user, null);
  },
);
