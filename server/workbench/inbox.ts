import { runStatusSchema, waitsForPerson } from "../runtime/events";
import type { Store } from "../store";
import type { Actor } from "./access";
import { noteInfoOf } from "./notes";
import type { Runs } from "./runs";
import type { InboxItem, InboxList } from "./shapes/inbox";

const WAITING = runStatusSchema.options.filter(waitsForPerson);

/** All that waits for a person. It is read from the runs and the notes, and has no state of its own. */
export class Inbox {
  constructor(private readonly parts: { store: Store; runs: Runs }) {}

  async list(actor: Actor, { limit }: { limit: number }): Promise<InboxList> {
    const { store, runs } = this.parts;
    const { run, note } = store.prisma;
    const waiting = { where: { projectId: actor.projectId, status: { in: WAITING } } };
    const proposed = { where: { projectId: actor.projectId, acceptedAt: null } };
    const total = (await run.count(waiting)) + (await note.count(proposed));
    if (limit === 0) return { items: [], total };

    const items: InboxItem[] = [];
    for (const row of await run.findMany({ ...waiting, orderBy: { statusAt: "asc" }, take: limit })) {
      const detail = await runs.detail(actor, row.id);
      // Someone may have answered since the row was read.
      if (detail.wait && waitsForPerson(detail.status))
        items.push({ kind: "run", since: row.statusAt.toISOString(), run: detail });
    }
    for (const row of await note.findMany({ ...proposed, orderBy: { id: "asc" }, take: limit }))
      items.push({ kind: "note", since: row.createdAt.toISOString(), note: noteInfoOf(row) });
    return { items: items.sort((a, b) => a.since.localeCompare(b.since)).slice(0, limit), total };
  }
}
