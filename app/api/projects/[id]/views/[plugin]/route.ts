import { route } from "@/app/_server/route";

export const GET = route<{ id: string; plugin: string }>("view", ({ workbench, actor, params }) =>
  workbench.projectFiles.view(actor, params.plugin),
);
