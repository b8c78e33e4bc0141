import { route } from "@/app/_server/route";

export const GET = route<object>("signed_in", ({ workbench, actor }) => workbench.info(actor));
