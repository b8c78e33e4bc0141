/**
 * A theme, a quote or another part of the documents. The workbench asks for the parts as each tool call and
 * each revision left them, and so learns which made a part and which changed it. A plugin need only record
 * the single model calls behind it.
 */
export interface TracedPart {
  id: string;
  /** "Theme", "Quote". */
  noun: string;
  label: string;
  /** For a part whose id may change, or pass to another: it continues the earlier part that has one of these. */
  identities?: string[];
  /** What it says, by aspect: `{ Name: "Sync fails", Rows: "24" }`. Whatever changes one has changed the part. */
  facts: Record<string, string>;
  /** What the call that made it did. Default: "Made it". */
  made?: string;
  /** Why it is as it is, in plain sentences. */
  why?: string[];
  /** Single model calls, by the `key` that `ask` gave, and what they did for it: "Named it “Sync fails”". */
  modelCalls?: { did: string; keys: string[] }[];
  /** The ids of the parts that it is made from. */
  restsOn?: string[];
  /** The lines of a Markdown document that state it, counted from 1. */
  lines?: { document: string; numbers: number[] };
  /** The view that shows it, and the parameters of the address that open it there. */
  view?: { id: string; params: Record<string, string> };
}
