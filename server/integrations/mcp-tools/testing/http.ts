import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createMcpHandler, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { tracker } from "./tracker.mjs";

export const TOKEN = "tracker-token-0123";

/** The tracker on a free loopback port: stateless as today's protocol is, or with the `sessions` of 2025's. */
export async function serveTracker({ sessions: hasSessions = false } = {}) {
  const seen = [];
  const sessions = new Map();
  const stateless = createMcpHandler(() => tracker(seen));
  async function handle(request) {
    const given = request.headers.get("authorization");
    if (given !== `Bearer ${TOKEN}`) return new Response(`Not known: ${given}`, { status: 401 });
    if (!hasSessions) return stateless.fetch(request);
    const id = request.headers.get("mcp-session-id");
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response(null, { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (made) => void sessions.set(made, transport),
    });
    await tracker(seen, [{ name: "malformed", inputSchema: { type: "string" } }]).connect(transport);
    return transport.handleRequest(request);
  }
  const server = createServer(async (from, to) => {
    const gone = new AbortController();
    to.on("close", () => gone.abort());
    const { method, headers }: any = from;
    const body = method === "POST" ? Buffer.concat(await from.toArray()) : undefined;
    const response = await handle(new Request(url, { method, headers, body, signal: gone.signal }));
    to.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    await pipeline(Readable.from(response.body ?? []), to).catch(() => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as any).port}/mcp`;
  onTestFinished(() => server.close().closeAllConnections());
  return { url, seen, sessions, server };
}
