// A program's only way to the network: an HTTP proxy that lets it reach the listed hosts.
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { pipeline } from "node:stream";
import { join } from "../sandbox/bridge";
import type { Confinement } from "../sandbox/sandbox";

const MAX_CONNECTIONS = 256;
const LOCAL = ["127.0.0.1", "localhost"];

export interface Network extends Pick<Confinement, "env" | "reaches"> {
  close(): void;
}

export const NO_NETWORK: Network = { env: {}, reaches: [], close() {} };

/** Each of `hosts` is host:port, or a host, which means its ports 80 and 443. */
export async function openNetwork(hosts: string[]): Promise<Network> {
  if (hosts.length === 0) return NO_NETWORK;
  const allowed = hosts.flatMap((host) => (/:\d+$/.test(host) ? [host] : [`${host}:80`, `${host}:443`]));
  /** The address to connect to, if the list has it. */
  function addressOf(target: string) {
    if (!allowed.includes(target.toLowerCase())) return undefined;
    const colon = target.lastIndexOf(":");
    return { host: target.slice(0, colon).replace(/^\[|\]$/g, ""), port: Number(target.slice(colon + 1)) };
  }
  const refusal = `RunLens lets this task reach only ${hosts.join(", ")}.\n`;

  const server = http.createServer({ requestTimeout: 0 }, (request, response) => {
    const url = URL.canParse(request.url ?? "") ? new URL(request.url ?? "") : undefined;
    const address = url?.protocol === "http:" && addressOf(`${url.hostname}:${url.port || 80}`);
    if (!url || !address) return void response.writeHead(403).end(refusal);
    const { "proxy-connection": _, ...headers } = request.headers;
    const onward = http.request({
      ...address,
      method: request.method,
      path: url.pathname + url.search,
      headers: { ...headers, host: url.host },
      agent: false,
    });
    onward.on("response", (reply) => {
      try {
        pipeline(reply, response.writeHead(reply.statusCode ?? 502, reply.rawHeaders), () => {});
      } catch {
        // Node reads some replies that it will not write.
        response.destroy();
      }
    });
    onward.on("error", (error) =>
      response.headersSent ? response.destroy() : response.writeHead(502).end(error.message),
    );
    response.on("close", () => onward.destroy());
    request.pipe(onward);
  });

  const sockets = new Set<net.Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  server.on("connect", (request, client, head) => {
    client.on("error", () => {});
    const address = addressOf(request.url ?? "");
    if (!address) return void client.resume().end(`HTTP/1.1 403 Forbidden\r\n\r\n${refusal}`);
    const onward = net.connect({ ...address, allowHalfOpen: true });
    const fail = () => client.resume().end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
    client.on("close", () => onward.destroy());
    onward.on("error", fail).once("connect", () => {
      client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
      onward.off("error", fail).write(head);
      join(client, onward);
    });
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(0, "127.0.0.1"), "listening");

  const { port } = server.address() as net.AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  const variables = { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: LOCAL.join(",") };
  // Loopback goes round the proxy, for the sake of a test's own servers, so a listed port there is reached directly.
  const local = hosts.flatMap((host) => addressOf(host) ?? []).filter(({ host }) => LOCAL.includes(host));
  return {
    env: {
      ...variables,
      ...Object.fromEntries(Object.entries(variables).map(([name, value]) => [name.toLowerCase(), value])),
    },
    reaches: [port, ...local.map((address) => address.port)],
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
