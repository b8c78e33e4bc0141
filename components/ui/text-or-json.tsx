import { useMemo } from "react";
import { JsonTree } from "./json-tree";

export function PlainText({ text }: { text: string }) {
  return <pre className="wrap-anywhere whitespace-pre-wrap text-xs leading-5">{text}</pre>;
}

/** The object or array that a text is the JSON of, or null. */
export function structureOf(text: string): object | null {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}

/** A tree if the text is a JSON object or array, and otherwise the text as it is. */
export function TextOrJson({ text, openDepth }: { text: string; openDepth?: number }) {
  const value = useMemo(() => structureOf(text), [text]);
  return value ? <JsonTree value={value} openDepth={openDepth} /> : <PlainText text={text} />;
}
