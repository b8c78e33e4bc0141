import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "Get the version, models and limits", permission: "signed_in" },
  ({ workbench, actor }) => workbench.info(actor),
);
