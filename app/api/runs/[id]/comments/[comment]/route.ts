import { z } from "zod";
import { route } from "@/app/_server/route";
import { resolveSchema } from "@/server/workbench/shapes/comments";

export const PATCH = route(
  {
    summary: "Resolve or reopen a comment",
    permission: "contribute",
    status: 204,
    params: z.object({ id: z.string(), comment: z.string() }),
    body: resolveSchema,
  },
  async ({ workbench, actor, params, body }) => {
    const { resolved } = body;
    await workbench.comments.resolve(actor, params.id, params.comment, resolved);
  },
);

export const DELETE = route(
  {
    summary: "Delete a comment",
    permission: "contribute",
    status: 204,
    params: z.object({ id: z.string(), comment: z.string() }),
  },
  async ({ workbench, actor, params }) => {
    await workbench.comments.delete(actor, params.id, params.comment);
  },
);
