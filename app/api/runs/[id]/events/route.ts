import { queryOf } from "@/app/_server/requests";
import { eventStream } from "@/app/_server/responses";
import { route } from "@/app/_server/route";
import { listEventsSchema, parseOrRefuse } from "@/server/workbench/api";

export const GET = route("view", async ({ workbench, actor, params, request, stillAllowed }) => {
  const query = queryOf(request, listEventsSchema);
  if (!request.headers.get("accept")?.includes("text/event-stream")) {
    return { events: await workbench.events.page(actor, params.id, query) };
  }
  const after = parseOrRefuse(
    listEventsSchema.shape.after,
    request.headers.get("last-event-id") ?? query.after,
    "Last-Event-ID",
  );
  return eventStream({ request, stillAllowed }, (signal) =>
    workbench.events.follow(actor, params.id, after, signal),
  );
});
