import { z } from "zod";
import { route } from "@/app/_server/route";

export const GET = route(
  {
    summary: "Get a plugin's view of a project",
    permission: "view",
    params: z.object({ id: z.string(), plugin: z.string() }),
  },
  ({ workbench, actor, params }) => workbench.projectFiles.view(actor, params.plugin),
);
