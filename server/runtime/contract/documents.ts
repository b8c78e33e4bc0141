import type { z } from "zod";
import type { SourceContext } from "./run-context";

/** A required output. The stop hook refuses to finish a run until each exists and has this shape. */
export interface DocumentSpec {
  path: string;
  title: string;
  mediaType: "application/json" | "text/markdown" | "text/csv" | "text/plain" | "text/x-diff";
  /** JSON only. */
  schema?: z.ZodType;
  /** Markdown only: the document must open with a heading, and hold each heading listed here. */
  headings?: string[];
}

/** One thing wrong with the documents. The message is read by a model that must repair it, and by people. */
export interface Finding {
  document: string;
  /** The id of the quote, theme or item at fault. */
  subject?: string;
  message: string;
}

/** A check sees only this, so the same code serves the stop hook and `runlens verify`. */
export interface CheckContext extends SourceContext {
  /** The text of a declared document, which is known to exist and to have its declared shape. */
  document(path: string): string;
  /** The same as bytes, for one too large to hold as a string. */
  documentBytes(path: string): Uint8Array;
}

/** Whether a heading is the one of that name. Models number headings, and vary their case and punctuation. */
export function isHeading(text: string, name: string): boolean {
  const plain = (words: string) => words.replace(/^\d[\d.]*\)?\s+|[.:：]$/g, "").toLowerCase();
  return plain(text.trim()) === plain(name);
}
