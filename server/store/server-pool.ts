import { Socket } from "node:net";
import pg from "pg";
import { sessionNameOf } from "./roster";

const CONNECT_TIMEOUT_MS = 10_000;

interface PoolOptions {
  connections: number;
  /** A query that has no answer for so long fails, and its connection with it. Zero waits for ever. */
  silenceMs: number;
  /** Each session's own. */
  settings: Record<string, string>;
}

/** pg leaves the socket open when it gives up signing in. For a minute that holds a place, and blocks DROP DATABASE. */
class Client extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.connection.once("error", () => this.connection.stream.destroy());
  }
}

/** Connections to a Postgres server, which knows them by their worker's id. */
export function serverPool(
  { url, workerId }: { url: string; workerId: string },
  { connections, silenceMs, settings }: PoolOptions,
): pg.Pool {
  const all = { application_name: sessionNameOf(workerId), ...settings };
  const set = Object.entries(all).map(([name, value]) => `SET ${name} = ${pg.escapeLiteral(value)}`);
  return withoutErrorEvents(
    new pg.Pool({
      Client,
      connectionString: url,
      max: connections,
      connectionTimeoutMillis: Math.min(CONNECT_TIMEOUT_MS, 2 * silenceMs || CONNECT_TIMEOUT_MS),
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      onConnect(client) {
        if (client instanceof pg.Client) endWhenSilent(client, silenceMs);
        return client.query(set.join("; "));
      },
    }),
  );
}

/** `query_timeout` would leave the connection in the pool, perhaps in the middle of a transaction. */
function endWhenSilent(client: pg.Client, ms: number): void {
  const { stream } = client.connection;
  if (!(stream instanceof Socket)) return;
  stream.setTimeout(ms).on("timeout", () => {
    if ("readyForQuery" in client && !client.readyForQuery)
      stream.destroy(new Error(`The database did not answer for ${ms / 1000} s.`));
  });
}

/** A broken connection is dropped from the pool, and the query that needed it rejects. */
export function withoutErrorEvents(pool: pg.Pool): pg.Pool {
  return pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
}
