import { route } from "@/app/_server/route";
import { pluginsAnswer } from "@/server/workbench/shapes/answers";

export const GET = route(
  { summary: "List plugins", permission: "signed_in", answer: pluginsAnswer },
  ({ workbench }) => ({ plugins: workbench.catalog.list() }),
);
