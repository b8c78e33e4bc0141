import { route } from "@/app/_server/route";

export const GET = route<object>("own", ({ workbench }) => workbench.settings.get());
