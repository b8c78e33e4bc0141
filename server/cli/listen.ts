import { once } from "node:events";
import type { Server } from "node:http";
import { isIPv6 } from "node:net";
import { SetupError } from "../setup-error";

export interface Listen {
  host: string;
  port: number;
}

/** Resolves with the port that it took, and the address at which this machine reaches it. */
export async function listen(server: Server, { host, port }: Listen): Promise<{ port: number; url: string }> {
  // npm takes an option for its own unless it follows `--`.
  const example = process.env.npm_lifecycle_event === "start" ? ` (npm start -- --port ${port + 1})` : "";
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(
      error.code === "EADDRINUSE"
        ? `Port ${port} is already in use. Stop the program that has it, or choose another with --port${example}.`
        : `Cannot listen on ${host} port ${port} (${error.message}). Choose another --host or --port.`,
    );
  });
  const address = server.address();
  const bound = typeof address === "object" && address ? address.port : port;
  const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
  return { port: bound, url: `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${bound}` };
}
