import { createHash } from "node:crypto";

/** Ties a document to the one that it was made from, so that it cannot outlive a change there. */
export function digestOf(json: string): string {
  return createHash("sha256")
    .update(JSON.stringify(JSON.parse(json)))
    .digest("hex")
    .slice(0, 16);
}

export function toJson(document: unknown): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}
