import { BlobStore } from "./blob-store";
import type { Database } from "./database";
import { Eraser } from "./eraser";
import { JournalStore } from "./journal-store";
import { NewRuns } from "./new-runs";
import { ReplyRelay } from "./reply-relay";
import { RunFeed } from "./run-feed";
import { RunnerRelay } from "./runner-relay";

export type Store = ReturnType<typeof createStore>;

export function createStore(db: Database) {
  const feed = new RunFeed(db);
  const journal = new JournalStore(db, feed);
  const blobs = new BlobStore(db);
  return {
    db,
    prisma: db.prisma,
    feed,
    journal,
    newRuns: new NewRuns(db, journal),
    blobs,
    replyRelay: new ReplyRelay(db),
    runnerRelay: new RunnerRelay(db),
    eraser: new Eraser(db, blobs),
  };
}
