import { type LiveReplies, type LiveReply, NO_REPLY } from "../runtime/models/live-replies";
import type { Database } from "./database";
import { asColumn } from "./tally";

/** Carries a reply that is arriving from its worker to another process, for as long as someone there asks for it. */
export class ReplyRelay {
  constructor(private readonly db: Database) {}

  /** What its worker last passed on, which at the first asking is nothing. */
  async ask(runId: string, seq: number): Promise<LiveReply> {
    const { rows } = await this.db.query<LiveReply>(
      `INSERT INTO runlens."RelayedReply" ("runId", seq, "askedAt")
       SELECT id, $2, now() FROM runlens."Run" WHERE id = $1 AND "lastSeq" >= $2 AND owner <> $3
       ON CONFLICT ("runId", seq) DO UPDATE SET "askedAt" = now() RETURNING text, characters`,
      [runId, seq, this.db.workerId],
    );
    return rows[0] ?? NO_REPLY;
  }

  async serve(replies: LiveReplies): Promise<void> {
    if (replies.isEmpty) return;
    const { rows } = await this.db.query<{ runId: string; seq: number }>(
      `SELECT "runId", seq FROM runlens."RelayedReply" WHERE "askedAt" > now() - interval '3 seconds'`,
    );
    for (const where of rows) {
      const { text, characters } = replies.soFar(where.runId, where.seq);
      if (text === null) continue;
      await this.db.prisma.relayedReply.updateMany({ where, data: { text: asColumn(text), characters } });
    }
  }

  async deleteOld(): Promise<void> {
    await this.db.query(`DELETE FROM runlens."RelayedReply" WHERE "askedAt" < now() - interval '1 minute'`);
  }
}
