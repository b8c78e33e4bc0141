import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const WEBHOOK_SECRET = "T000/B000/s3cretW3bhookPath";

/** An incoming webhook on loopback. It answers `ok`, unless a test has put a handler in `script`. */
export async function startWebhook() {
  const received: any[] = [];
  const script: ((response: any) => void)[] = [];
  const server = createServer(async (request, response) => {
    received.push({ path: request.url, ...((await json(request).catch(() => ({}))) as object) });
    (script.shift() ?? (() => response.end("ok")))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as any).port}/services/${WEBHOOK_SECRET}`,
    received,
    script,
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
