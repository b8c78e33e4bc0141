import type { Workbench } from "@/server/workbench";
import type { Actor } from "@/server/workbench/access";
import { isRefusal, Refusal } from "@/server/workbench/api";
import type { Permission } from "@/server/workbench/shapes/access";
import { workbench } from "./workbench";

interface Call<Params> {
  request: Request;
  params: Params;
  workbench: Workbench;
}

interface SignedInCall<Params> extends Call<Params> {
  actor: Actor;
  /** Decides again, for an answer that outlasts the moment at which it was allowed. */
  stillAllowed(): Promise<boolean>;
}

/** A route for those who are signed in. What the handler returns is sent as JSON, unless it is a `Response`. */
export function route<Params = { id: string }>(
  permission: Permission,
  handler: (call: SignedInCall<Params>) => unknown,
  status = 200,
) {
  return openRoute<Params>(async (call) => {
    const admit = () => call.workbench.access.admit(call.request, permission);
    const actor = await admit();
    try {
      return await handler({ ...call, actor, stillAllowed: () => admit().then(Boolean, () => false) });
    } catch (error) {
      // What the request is about may have been deleted under it, which is a 404 and no fault.
      if (!isRefusal(error)) await admit();
      throw error;
    }
  }, status);
}

/** The one place where errors become HTTP. */
export function openRoute<Params>(handler: (call: Call<Params>) => unknown, status = 200) {
  return async (request: Request, context: { params: Promise<Params> }): Promise<Response> => {
    const response = await (async () => {
      const result = await handler({ request, params: await context.params, workbench: workbench() });
      return result instanceof Response ? result : Response.json(result, { status });
    })().catch((error: unknown) => errorResponse(error, request));
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    return response;
  };
}

async function errorResponse(error: unknown, request: Request): Promise<Response> {
  if (isRefusal(error)) {
    const { code, message, status } = error;
    const headers = code === "queue_full" ? { "retry-after": "10" } : undefined;
    return Response.json({ error: { code, message } }, { status, headers });
  }
  if (!request.signal.aborted) {
    // No further, as a document's name may be a user's words.
    const path = new URL(request.url).pathname.split("/").slice(0, 5).join("/");
    const [, runId] = /^\/api\/runs\/([\w-]+)/.exec(path) ?? [];
    workbench().logFault("answering a request", error, { method: request.method, path, runId });
  }
  const problem = await workbench().operations.health.problem();
  if (problem) return errorResponse(new Refusal("unavailable", `${problem} Try again shortly.`), request);
  const message = "Something went wrong in RunLens. The server's log has the details.";
  return Response.json({ error: { code: "internal", message } }, { status: 500 });
}
