// All that the checks go by. Times are in milliseconds, on the one machine's clock.
import type { RunEvent } from "@/server/runtime/events";

/** As the model saw it. `work` names a turn, or is a question's key. A call in its reply bears its `id`. */
export interface ModelRequest {
  id: string;
  work: string;
  process: string;
  at: number;
}

export const turnName = (goal: string | null, turn: number) => `${goal}, turn ${turn}`;

export interface Post {
  text: string;
  process: string;
  at: number;
}

/** What one user was told, from their upload on. Each field is set once the API has acknowledged it. */
export interface Visit {
  job: string;
  /** Also the run's goal, if a model plans it, and the text that it posts. */
  label: string;
  upload?: { id: string; sha256: string };
  runId?: string;
  /** What the live stream gave, over all its connections. */
  streamed: RunEvent[];
  connections: number;
  /** The waits that were answered, by `seq`. */
  answers: { seq: number; decision: "allow" | "deny" }[];
  cancel?: "asked" | "acknowledged";
  edit?: { revision: number; digest: string };
  reviewId?: string;
  /** Why they did not get to the end. */
  trouble?: string;
}

/** What the API holds once the faults are over. Hashes are of the bytes that it served. */
export interface StoredRun {
  id: string;
  status: string;
  parentId: string | null;
  events: RunEvent[];
  sourceSha256?: string;
  /** The first revision's, by path. */
  documents?: Record<string, string>;
  revisions: { number: number; digest: string }[];
  reviewIds: string[];
}

export interface Struck {
  kind: string;
  /** The process that it struck, unless that was the database. */
  process?: string;
  from: number;
  until: number;
  hitWork: boolean;
  /** The goals of the runs for which that process was waiting on the model. */
  goals: string[];
}

export interface Records {
  /** By job, the documents of a run that was made before the first fault. */
  undisturbed: Record<string, StoredRun["documents"]>;
  visits: Visit[];
  fileIds: string[];
  runs: StoredRun[];
  requests: ModelRequest[];
  posts: Post[];
  faults: Struck[];
  processesStarted: number;
  misconduct: string[];
  /** What was wrong after each start of two servers on a new database. */
  migrations: string[][];
}
