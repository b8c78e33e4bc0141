import { BlobStore } from "./blob-store";
import type { Database } from "./database";
import { JournalStore } from "./journal-store";
import { RunFeed } from "./run-feed";

export type Store = ReturnType<typeof createStore>;

export function createStore(db: Database) {
  const feed = new RunFeed(db);
  return { db, prisma: db.prisma, feed, journal: new JournalStore(db, feed), blobs: new BlobStore(db) };
}
