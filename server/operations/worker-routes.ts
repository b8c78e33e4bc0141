import type { IncomingMessage, RequestListener } from "node:http";
import { logFault } from "../log";
import type { OwnerKey } from "../workbench/people/owner";
import { Refusal } from "../workbench/refusal";
import type { Health } from "./health";
import { METRICS_TYPE, processMetrics } from "./process-metrics";

/** A worker's own health and metrics, at the web server's paths. Its metrics need no database, so they outlast one. */
export function workerRoutes(health: Health, ownerKey: OwnerKey): RequestListener {
  async function answer({ url = "", headers }: IncomingMessage): Promise<[type: string, body: string]> {
    const [path] = url.split("?");
    if (path === "/api/health") {
      const problem = await health.problem();
      if (problem) throw new Refusal("unavailable", problem);
      return ["application/json", JSON.stringify({ status: "ok" })];
    }
    if (path !== "/api/metrics")
      throw new Refusal("not_found", "A worker serves only /api/health and /api/metrics.");
    if (!ownerKey.isIn(headers.authorization))
      throw new Refusal("unauthenticated", "Send the owner's token as Authorization: Bearer TOKEN.");
    return [METRICS_TYPE, await processMetrics()];
  }
  return (request, response) =>
    void answer(request).then(
      ([type, body]) => response.writeHead(200, { "content-type": type }).end(body),
      (error: unknown) => {
        if (!(error instanceof Refusal)) {
          logFault("answering a request", error);
          return response.writeHead(500).end();
        }
        const body = JSON.stringify({ error: { code: error.code, message: error.message } });
        return response.writeHead(error.status, { "content-type": "application/json" }).end(body);
      },
    );
}
