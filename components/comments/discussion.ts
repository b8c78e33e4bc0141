import { createContext } from "react";
import type { PassageChoice } from "@/server/workbench/shapes/comments";
import type { useThreads } from "./use-threads";

/** What someone wants to read or write about. A passage has a subject once it has a thread. */
export type Topic = { label: string } & ({ subject: string } | { passage: PassageChoice });

export interface Discussion {
  runId: string;
  /** The one on the page. */
  revision: number;
  threads: ReturnType<typeof useThreads>;
  /** What has been typed and not sent, by topic, so that closing a thread loses nothing. */
  unsent: Map<string, string>;
  open(topic: Topic): void;
}

/** Null on the page of a run that has no draft. */
export const DiscussionContext = createContext<Discussion | null>(null);
