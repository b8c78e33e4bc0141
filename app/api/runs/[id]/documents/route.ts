import { route } from "@/app/_server/route";

export const GET = route("view", ({ workbench, actor, params }) =>
  workbench.documents.manifest(actor, params.id),
);
