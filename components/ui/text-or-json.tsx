import { useMemo } from "react";
import { JsonTree } from "./json-tree";

export function PlainText({ text }: { text: string }) {
  return <pre className="wrap-anywhere whitespace-pre-wrap text-xs leading-5">{text}</pre>;
}

/** A tree if the text is a JSON object or array, and otherwise the text as it is. */
export function TextOrJson({ text, openDepth }: { text: string; openDepth?: number }) {
  const value = useMemo((): unknown => {
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  }, [text]);
  return typeof value === "object" && value !== null ? (
    <JsonTree value={value} openDepth={openDepth} />
  ) : (
    <PlainText text={text} />
  );
}
