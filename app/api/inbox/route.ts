import { queryOf } from "@/app/_server/requests";
import { route } from "@/app/_server/route";
import { listInboxSchema } from "@/server/workbench/shapes/inbox";

export const GET = route<object>("signed_in", ({ workbench, actor, request }) =>
  workbench.inbox.list(actor, queryOf(request, listInboxSchema)),
);
