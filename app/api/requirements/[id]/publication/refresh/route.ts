import { route } from "@/app/_server/route";

export const POST = route("contribute", ({ workbench, actor, params }) =>
  workbench.publications.refresh(actor, params.id),
);
