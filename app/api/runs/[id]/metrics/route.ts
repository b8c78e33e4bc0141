import { route } from "@/app/_server/route";

export const GET = route("view", ({ workbench, actor, params }) => workbench.runs.metrics(actor, params.id));
