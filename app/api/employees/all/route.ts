import { route } from "@/app/_server/route";

export const GET = route<object>("own", ({ workbench, actor }) => workbench.employees.all(actor));
