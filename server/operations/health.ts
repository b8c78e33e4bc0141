import { statfs } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { faults } from "../log";
import type { FaultDescription } from "../log/describe-fault";
import type { Database } from "../store/database";

const ANSWER_WITHIN_MS = 3000;
const GOOD_FOR_MS = 1000;
const FULL_FOR_MS = 30_000;
/** Room for the embedded database's write-ahead log. */
export const LEAST_FREE_BYTES = 64 * 2 ** 20;

const NOT_ANSWERING = "The database is not answering.";
const FULL = "The database's disk is full.";

// A Postgres server does not tell how much room it has, so a write that has just failed is the only sign.
let fullAt = Number.NEGATIVE_INFINITY;
faults.on("fault", (fault) => {
  if (saysDiskIsFull(fault)) fullAt = Date.now();
});

function saysDiskIsFull({ code, cause }: FaultDescription): boolean {
  return code === "53100" || (cause !== undefined && saysDiskIsFull(cause));
}

export async function freeBytes(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize;
}

/** Anyone may ask, so callers share one query and its answer. */
export class Health {
  private readonly latest = new LRUCache<"verdict", { problem: string | null }>({
    max: 1,
    ttl: GOOD_FOR_MS,
    fetchMethod: async () => ({ problem: await this.look().catch(() => NOT_ANSWERING) }),
  });

  constructor(private readonly db: Database) {}

  /** Why no run could be accepted now, or null if one could. It answers in time even if the database hangs. */
  async problem(): Promise<string | null> {
    const answered = new AbortController();
    const late = sleep(ANSWER_WITHIN_MS, { problem: NOT_ANSWERING }, { signal: answered.signal });
    const verdict = Promise.race([this.latest.forceFetch("verdict"), late]).finally(() => answered.abort());
    return (await verdict).problem;
  }

  private async look(): Promise<string | null> {
    const { pool, folder } = this.db;
    // The timeout drops a connection that has gone silent, so that the next look takes a new one.
    const query = { text: "SHOW transaction_read_only", query_timeout: ANSWER_WITHIN_MS };
    const { rows } = await pool.query<{ transaction_read_only: string }>(query);
    if (rows[0]?.transaction_read_only === "on") return "The database is read-only.";
    if (Date.now() - fullAt < FULL_FOR_MS) return FULL;
    return folder && (await freeBytes(folder)) < LEAST_FREE_BYTES ? FULL : null;
  }
}
