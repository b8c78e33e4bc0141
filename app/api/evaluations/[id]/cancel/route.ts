import { route } from "@/app/_server/route";

export const POST = route(({ workbench, actor, params }) => workbench.evaluations.cancel(actor, params.id));
