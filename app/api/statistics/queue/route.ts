import { route } from "@/app/_server/route";

export const GET = route(
  { summary: "Get the state of the queue", permission: "view" },
  ({ workbench, actor }) => workbench.statistics.queue(actor),
);
