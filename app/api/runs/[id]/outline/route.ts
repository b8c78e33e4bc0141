import { streamStart } from "@/app/_server/requests";
import { eventStream } from "@/app/_server/responses";
import { route } from "@/app/_server/route";

export const GET = route("view", ({ workbench, actor, params, request, stillAllowed }) => {
  const after = streamStart(request);
  return eventStream(
    { request, stillAllowed },
    (signal) => workbench.events.outline(actor, params.id, after, signal),
    (batch) => [{ id: batch.events.at(-1)?.seq, data: batch }],
  );
});
