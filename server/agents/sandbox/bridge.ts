// Carries chosen ports in and out of a network namespace, over Unix sockets.
// Every socket is made and listened on outside, so nothing out here opens a path that the program could replace.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import type { Duplex } from "node:stream";
import { AgentError } from "../../runtime/agents/ports";
import type { Confinement } from "./sandbox";

export const SOCKETS_INSIDE = "/.runlens";

/** Listens on each port that may be reached, and then runs the program. For the port that it serves, one line waits for a caller. */
const INSIDE = `
const net = require("node:net");
const [{ reaches, serves }, program, ...args] = [JSON.parse(process.argv[1]), ...process.argv.slice(2)];
const dial = (to) => net.connect({ ...to, allowHalfOpen: true, noDelay: true });
const join = (a, b) => {
  for (const [from, to] of [[a, b], [b, a]]) from.on("error", () => to.destroy()).pipe(to);
};
const awaitCaller = () => {
  const line = dial({ path: "${SOCKETS_INSIDE}/in" }).on("error", () => {});
  line.once("readable", () => {
    if (!line.read(1)) return;
    join(line, dial({ host: "127.0.0.1", port: serves }));
    awaitCaller();
  });
};
if (serves) awaitCaller();
Promise.all(reaches.map((port) => new Promise((listening) =>
  net.createServer({ allowHalfOpen: true, noDelay: true }, (socket) => join(socket, dial({ path: "${SOCKETS_INSIDE}/" + port })))
    .listen(port, "127.0.0.1", listening),
))).then(() => require("node:child_process").spawn(program, args, { stdio: "inherit" })
  .on("error", (error) => { console.error(error.message); process.exit(127); })
  .on("exit", (code, signal) => process.exit(code ?? 128 + require("node:os").constants.signals[signal])));`;

const MAX_CONNECTIONS = 256;

export interface Bridge {
  /** To be mounted, read-only, at SOCKETS_INSIDE. */
  sockets: string;
  /** Goes before the program's command. */
  prefix: string[];
  close(): void;
}

export async function openBridge({ reaches, serves }: Confinement, scratch: string): Promise<Bridge> {
  const sockets = path.join(scratch, "s");
  fs.mkdirSync(sockets);
  const ports = [...new Set(reaches)];
  const servers: net.Server[] = [];
  const open = new Set<net.Socket>();
  const lines: net.Socket[] = [];
  const callers: net.Socket[] = [];

  function tracked(socket: net.Socket): net.Socket {
    open.add(socket);
    return socket.on("error", () => {}).on("close", () => open.delete(socket));
  }
  async function listen(address: net.ListenOptions, accept: (socket: net.Socket) => void) {
    const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (socket) =>
      accept(tracked(socket)),
    );
    server.maxConnections = MAX_CONNECTIONS;
    servers.push(server);
    await once(server.listen(address), "listening");
  }
  const pairWith = (others: net.Socket[], own: net.Socket[]) => (socket: net.Socket) => {
    let other = others.shift();
    while (other?.destroyed) other = others.shift();
    if (!other) return void own.push(socket);
    (own === lines ? socket : other).write("!");
    join(socket, other);
  };
  function close() {
    for (const server of servers) server.close();
    for (const socket of open) socket.destroySoon();
  }

  try {
    for (const port of ports)
      await listen({ path: path.join(sockets, String(port)) }, (socket) =>
        join(socket, tracked(net.connect({ host: "127.0.0.1", port, allowHalfOpen: true, noDelay: true }))),
      );
    if (serves) {
      await listen({ path: path.join(sockets, "in") }, pairWith(callers, lines));
      await listen({ host: "127.0.0.1", port: serves }, pairWith(lines, callers));
    }
  } catch (error) {
    close();
    throw new AgentError("sandbox_port", `The sandbox's ports could not be opened: ${error}.`, true);
  }
  const prefix = [process.execPath, "--input-type=commonjs", "-e", INSIDE, "--"];
  return { sockets, prefix: [...prefix, JSON.stringify({ reaches: ports, serves })], close };
}

export function join(a: Duplex, b: Duplex): void {
  a.on("error", () => b.destroy()).pipe(b);
  b.on("error", () => a.destroy()).pipe(a);
}
