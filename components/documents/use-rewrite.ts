import { useState } from "react";
import type { DocumentEntry } from "./document-body";

export interface Rewrite {
  /** These two as they were when the editor opened. */
  document: DocumentEntry;
  revision: number;
  typed?: string;
}

// By run, and outside React, so that a look at another tab loses nothing that was typed.
const unsaved = new Map<string, Rewrite | undefined>();

/** The document that is open in the editor, if one is. */
export function useRewrite(runId: string) {
  const [rewrite, setRewrite] = useState(unsaved.get(runId));
  const set = (next: Rewrite | undefined) => {
    unsaved.set(runId, next);
    setRewrite(next);
  };
  return [rewrite, set] as const;
}
