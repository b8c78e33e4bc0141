import { route } from "@/app/_server/route";
import { listInboxSchema } from "@/server/workbench/shapes/inbox";

export const GET = route(
  { summary: "List what waits for you", permission: "signed_in", query: listInboxSchema },
  ({ workbench, actor, query }) => workbench.inbox.list(actor, query),
);
