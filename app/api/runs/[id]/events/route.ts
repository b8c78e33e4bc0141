import { queryOf, streamStart } from "@/app/_server/requests";
import { eventStream } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { listEventsSchema } from "@/server/workbench/api";

export const GET = route("view", async ({ workbench, actor, params, request, stillAllowed }) => {
  const query = queryOf(request, listEventsSchema);
  if (!request.headers.get("accept")?.includes("text/event-stream")) {
    return { events: await workbench.events.page(actor, params.id, query) };
  }
  const after = streamStart(request);
  return eventStream(
    { request, stillAllowed },
    (signal) => workbench.events.follow(actor, params.id, after, signal),
    (events) => events.map((event) => ({ id: event.seq, data: event })),
  );
});
