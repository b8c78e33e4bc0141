import { route } from "@/app/_server/route";
import { originOf } from "@/app/_server/session";

export const POST = route(
  "own",
  ({ workbench, actor, params, request }) =>
    workbench.accounts.offerReset(actor, params.id, originOf(request)),
  201,
);
