import { CHUNK_BYTES } from "./blob-chunks";
import type { Database } from "./database";

/** A turn whose worker has not written for this long is handed to nobody. */
const WANTED = `"wantedAt" > now() - interval '5 seconds'`;

/**
 * Carries turns between the workers that hold their runs and the servers that runners dial. A turn's row is
 * a mailbox for one post and its answer, so posts are taken in order and once, and none pile up.
 */
export class RunnerRelay {
  constructor(private readonly db: Database) {}

  /** It writes only what has changed or grown old, since a runner says this every second. */
  async hear(runner: string, status: string): Promise<void> {
    await this.db.query(
      `INSERT INTO runlens."Runner" (name, "seenAt", status) SELECT $1, now(), $2
       WHERE NOT EXISTS (SELECT FROM runlens."Runner" WHERE name = $1 AND status = $2 AND "seenAt" > now() - interval '3 seconds')
       ON CONFLICT (name) DO UPDATE SET "seenAt" = now(), status = $2`,
      [runner, status],
    );
  }

  /** In the order of `names`. */
  async heardWithin(ms: number, names: string[]): Promise<{ name: string; status: string }[]> {
    const { rows } = await this.db.query<{ name: string; status: string }>(
      `SELECT name, status FROM runlens."Runner" WHERE name = ANY($2) AND "seenAt" > now() - $1 * interval '1 ms'
       ORDER BY array_position($2, name)`,
      [ms, names],
    );
    return rows;
  }

  /** Ends any earlier attempt of the run. Nobody can take this one before `openTo`. */
  async offer(id: string, runId: string, offer: string, workspace: Uint8Array[]): Promise<void> {
    await this.db.query(`DELETE FROM runlens."RunnerTurn" WHERE "runId" = $1`, [runId]);
    await this.db.query(
      `INSERT INTO runlens."RunnerTurn" (id, "runId", offer, "openTo", "wantedAt") VALUES ($1, $2, $3, '{}', now())`,
      [id, runId, offer],
    );
    let index = 0;
    for (const part of workspace) {
      for (let at = 0; at < part.length; at += CHUNK_BYTES) {
        const values = [id, index++, part.subarray(at, at + CHUNK_BYTES)];
        await this.db.query(
          `INSERT INTO runlens."RunnerChunk" ("turnId", index, bytes) VALUES ($1, $2, $3)`,
          values,
        );
      }
    }
  }

  /** Resolves with the runner that has taken it, if one has. Undefined if the turn is gone. */
  async openTo(id: string, runners: string[]) {
    const { rows } = await this.db.query<{ runner: string | null }>(
      `UPDATE runlens."RunnerTurn" SET "openTo" = $2, "wantedAt" = now() WHERE id = $1 RETURNING runner`,
      [id, runners],
    );
    return rows[0];
  }

  /** Resolves with the offer of the oldest run, whose turn is now this runner's alone. */
  async take(runner: string): Promise<string | undefined> {
    const { rows } = await this.db.query<{ offer: string }>(
      `UPDATE runlens."RunnerTurn" SET runner = $1 WHERE id = (
         SELECT turn.id FROM runlens."RunnerTurn" turn JOIN runlens."Run" run ON run.id = "runId"
         WHERE runner IS NULL AND $1 = ANY("openTo") AND ${WANTED}
         ORDER BY run."createdAt" LIMIT 1 FOR UPDATE OF turn SKIP LOCKED)
       RETURNING offer`,
      [runner],
    );
    return rows[0]?.offer;
  }

  async *workspace(id: string): AsyncGenerator<Uint8Array> {
    for (let index = 0; ; index += 1) {
      const { rows } = await this.db.query<{ bytes: Buffer }>(
        `SELECT bytes FROM runlens."RunnerChunk" WHERE "turnId" = $1 AND index = $2`,
        [id, index],
      );
      if (!rows[0]) return;
      yield rows[0].bytes;
    }
  }

  /** Does nothing unless it follows a post that was answered. */
  async post(id: string, runner: string, number: number, post: string): Promise<void> {
    await this.db.query(
      `UPDATE runlens."RunnerTurn" SET posted = $3, post = $4, answer = NULL
       WHERE id = $1 AND runner = $2 AND posted = $3::int - 1 AND post IS NULL`,
      [id, runner, number, post],
    );
  }

  /** Undefined if the turn is gone, or not this runner's. */
  async latestAnswer(id: string, runner: string) {
    const { rows } = await this.db.query<{ posted: number; answer: string | null }>(
      `SELECT posted, answer FROM runlens."RunnerTurn" WHERE id = $1 AND runner = $2`,
      [id, runner],
    );
    return rows[0];
  }

  /** Undefined if the turn is gone. */
  async unanswered(id: string) {
    const { rows } = await this.db.query<{ post: string | null }>(
      `SELECT post FROM runlens."RunnerTurn" WHERE id = $1`,
      [id],
    );
    return rows[0];
  }

  async answer(id: string, answer: string): Promise<void> {
    await this.db.query(
      `UPDATE runlens."RunnerTurn" SET post = NULL, answer = $2, "wantedAt" = now() WHERE id = $1`,
      [id, answer],
    );
  }

  async withdraw(id: string): Promise<void> {
    await this.db.query(`DELETE FROM runlens."RunnerTurn" WHERE id = $1`, [id]);
  }

  /** What a worker that died, or a restored backup, has left. */
  async deleteOld(): Promise<void> {
    await this.db.query(`DELETE FROM runlens."RunnerTurn" WHERE "wantedAt" < now() - interval '10 minutes'`);
  }
}
