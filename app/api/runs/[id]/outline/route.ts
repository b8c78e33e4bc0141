import { streamHeaders } from "@/app/_server/requests";
import { eventStream } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { listEventsSchema } from "@/server/workbench/api";

export const GET = route(
  {
    summary: "Follow a run's outline",
    permission: "view",
    query: listEventsSchema.pick({ after: true }),
    headers: streamHeaders,
    stream: "Batches {events, lastSeq, ended} of shortened events. It ends with the run.",
  },
  ({ workbench, actor, params, request, stillAllowed, query, headers }) => {
    const after = headers["Last-Event-ID"] ?? query.after;
    return eventStream(
      { request, stillAllowed },
      (signal) => workbench.events.outline(actor, params.id, after, signal),
      (batch) => [{ id: batch.events.at(-1)?.seq, data: batch }],
    );
  },
);
