import { route } from "@/app/_server/route";

export const GET = route<object>("view", ({ workbench, actor }) => workbench.statistics.filterChoices(actor));
