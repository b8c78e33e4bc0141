import { route } from "@/app/_server/route";

export const GET = route<object>(({ workbench }) => workbench.settings.get());
