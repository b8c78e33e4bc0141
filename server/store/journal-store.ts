import {
  EVENT_VERSION,
  type NewEvent,
  newEventSchema,
  type RunEvent,
  statusAfter,
  totalTokens,
} from "../runtime/events";
import type { EventLog } from "../runtime/ports";
import type { Database, Transaction } from "./database";
import type { Prisma } from "./generated/client";
import type { RunFeed } from "./run-feed";
import { asStoreError } from "./store-error";

// Parsing a page holds up the event loop, so it is kept to a few milliseconds' worth.
const PAGE_SIZE = 1000;

// The fence: nothing is inserted unless the run's row is still at the sequence number the writer knows.
const APPEND = `
  WITH advanced AS (
    UPDATE runlens."Run" SET
      "lastSeq" = "lastSeq" + cardinality($3::text[]),
      status = coalesce($6::text, status),
      "statusAt" = coalesce($7::timestamptz, "statusAt"),
      owner = CASE WHEN $6::text IS NULL THEN owner ELSE $8::text END,
      error = CASE WHEN $6::text IS NULL THEN error ELSE $9::text::json END,
      "waitsFor" = CASE WHEN $6::text IS NULL THEN "waitsFor" ELSE $10::text END,
      "wakeAt" = CASE WHEN $6::text IS NULL THEN "wakeAt" ELSE $11::timestamptz END
    WHERE id = $1 AND "lastSeq" = $2::int
    RETURNING id
  ), spent AS (
    INSERT INTO runlens."Spending" AS known (day, "runId", tokens, cost)
    SELECT (now() AT TIME ZONE 'UTC')::date, id, $12::float8, $13::float8 FROM advanced WHERE $12::float8 > 0
    ON CONFLICT (day, "runId") DO UPDATE SET tokens = known.tokens + excluded.tokens, cost = known.cost + excluded.cost
  )
  INSERT INTO runlens."RunEvent" ("runId", seq, type, at, version, data)
  SELECT advanced.id, $2::int + event.position, event.type, event.at, ${EVENT_VERSION}, event.data::json
  FROM advanced, unnest($3::text[], $4::text[]::timestamptz[], $5::text[]) WITH ORDINALITY AS event(type, at, data, position)`;

export class JournalStore implements EventLog {
  constructor(
    private readonly db: Database,
    private readonly feed: RunFeed,
  ) {}

  /** At most one page of the events after `afterSeq`. */
  async read(runId: string, afterSeq: number, limit = PAGE_SIZE): Promise<RunEvent[]> {
    const rows = await this.db.prisma.runEvent
      .findMany({
        where: { runId, seq: { gt: afterSeq } },
        orderBy: { seq: "asc" },
        take: Math.min(limit, PAGE_SIZE),
      })
      .catch(asStoreError);
    return rows.map(({ seq, type, at, version, data }) => {
      if (version !== EVENT_VERSION)
        throw new Error(`Event ${seq} of run ${runId} was written by a newer RunLens.`);
      return { seq, at: at.toISOString(), ...newEventSchema.parse({ type, data }) };
    });
  }

  async *pages(runId: string, afterSeq: number): AsyncIterable<RunEvent[]> {
    for (let after = afterSeq; ; after += PAGE_SIZE) {
      const page = await this.read(runId, after);
      if (page.length > 0) yield page;
      if (page.length < PAGE_SIZE) return;
    }
  }

  async append(runId: string, events: RunEvent[]): Promise<boolean> {
    // The embedded database's clients share one session, so only a server can keep a named statement.
    const name = this.db.kind === "server" ? "append" : undefined;
    const { rowCount } = await this.db.pool
      .query({ name, text: APPEND, values: appendValues(runId, events) })
      .catch(asStoreError);
    if (rowCount) this.feed.announce(runId);
    return Boolean(rowCount);
  }

  /** Appends inside a transaction that has just created the run's row, or holds its lock. */
  async appendWithin(
    tx: Transaction,
    run: { id: string; lastSeq: number },
    newEvent: NewEvent,
  ): Promise<number> {
    const event = { seq: run.lastSeq + 1, at: new Date().toISOString(), ...newEvent };
    await tx.$executeRawUnsafe(APPEND, ...appendValues(run.id, [event]));
    return event.seq;
  }

  /** Holds the run's row until the transaction ends, and gives it if it meets the condition. */
  async lock(tx: Transaction, runId: string, condition: Prisma.RunWhereInput) {
    await tx.$executeRaw`SELECT 1 FROM runlens."Run" WHERE id = ${runId} FOR NO KEY UPDATE`;
    return tx.run.findFirst({ where: { id: runId, ...condition } });
  }

  /**
   * How anyone but the owner writes: with the row locked, if it meets the condition. Resolves with the
   * event's `seq`, or undefined if the condition failed. The owner's next append then misses its fence.
   */
  async appendIf(
    runId: string,
    condition: Prisma.RunWhereInput,
    event: NewEvent,
    together?: (tx: Transaction) => Promise<void>,
  ): Promise<number | undefined> {
    const seq = await this.db.prisma.$transaction(async (tx) => {
      const run = await this.lock(tx, runId, condition);
      if (!run) return undefined;
      await together?.(tx);
      return this.appendWithin(tx, run, event);
    });
    if (seq) this.feed.announce(runId);
    return seq;
  }
}

function appendValues(runId: string, events: RunEvent[]): unknown[] {
  const change = events.findLast(statusAfter);
  const wait = change?.type === "run.waiting" ? change.data : null;
  const usages = events.flatMap(({ data }) => ("usage" in data && data.usage) || []);
  return [
    runId,
    (events[0]?.seq ?? 0) - 1,
    events.map(({ type }) => type),
    events.map(({ at }) => at),
    events.map(({ data }) => JSON.stringify(data)),
    (change && statusAfter(change)) ?? null,
    change?.at ?? null,
    change?.type === "run.claimed" ? change.data.worker : null,
    change && !wait && "error" in change.data ? JSON.stringify(change.data.error) : null,
    wait?.for ?? null,
    wait?.for === "time" ? wait.until : null,
    usages.reduce((sum, usage) => sum + totalTokens(usage), 0),
    usages.reduce((sum, usage) => sum + (usage.cost ?? 0), 0),
  ];
}
