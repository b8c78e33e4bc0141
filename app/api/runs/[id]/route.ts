import { route } from "@/app/_server/route";

export const GET = route("view", ({ workbench, actor, params }) => workbench.runs.detail(actor, params.id));
