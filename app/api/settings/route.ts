import { route } from "@/app/_server/route";

export const GET = route({ summary: "Get the settings", permission: "own" }, ({ workbench }) =>
  workbench.settings.get(),
);
