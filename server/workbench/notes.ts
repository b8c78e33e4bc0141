import type { Store } from "../store";
import type { Actor } from "./access";

/** A project's long-term notes. */
export class Notes {
  constructor(private readonly store: Store) {}

  /** The accepted notes that a run on this topic should be told. */
  async relevant({ projectId }: Actor, _topic: string): Promise<{ id: string; text: string }[]> {
    return this.store.prisma.note.findMany({
      where: { projectId, acceptedAt: { not: null } },
      select: { id: true, text: true },
    });
  }
}
