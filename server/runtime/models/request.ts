// How a request is put together. The runtime sends what these give, and the inspector calls them again
// on the journal, so they may use nothing that the journal does not hold.
import { createHash } from "node:crypto";
import type { RunModel } from "../events";
import type { Conversation } from "../memory/conversation";
import type { ModelRequest } from "../ports";
import { foldMessages } from "./fold-messages";

export type RequestContent = Omit<ModelRequest, "model" | "maxOutputTokens">;

export function turnContent({ opening, turns }: Conversation, tools: ModelRequest["tools"]): RequestContent {
  const messages = [...opening];
  for (const turn of turns) messages.push(...turn.messages);
  return { messages, tools };
}

/** How a single call's instructions end. */
export function askingFor(answerSchema: Record<string, unknown>): string {
  return `\n\nReply with one JSON object that fits this JSON Schema, and nothing else:\n${JSON.stringify(answerSchema)}`;
}

/** The answer's schema is read from the last line of the instructions, so the journal holds it once. */
export function questionContent(instructions: string, material: string): RequestContent {
  return {
    messages: [
      { role: "system", text: asStored(instructions) },
      { role: "user", text: asStored(material) },
    ],
    tools: [],
    answerSchema: JSON.parse(instructions.slice(instructions.lastIndexOf("\n") + 1)),
  };
}

/** A blob cannot hold half a surrogate pair, and endpoints refuse one. */
function asStored(text: string): string {
  return Buffer.from(text).toString();
}

export function requestTo(model: RunModel, content: RequestContent, maxOutputTokens?: number): ModelRequest {
  return { model: model.name, maxOutputTokens, ...content };
}

const MESSAGES_OPEN = '"messages":[';

const hashUpToEndOfMessages = foldMessages(
  (head) => createHash("sha256").update(head),
  (hash, added, isFirst) => hash.update((isFirst ? "" : ",") + JSON.stringify(added).slice(1, -1)),
);

/** The SHA-256 of the request's JSON. A turn that only adds messages to the last hashes only those. */
export function hashOf(request: ModelRequest): string {
  // Quotes within a text are escaped, and no field that could hold this comes before the messages.
  const emptied = JSON.stringify({ ...request, messages: [] });
  const split = emptied.indexOf(MESSAGES_OPEN) + MESSAGES_OPEN.length;
  const hash = hashUpToEndOfMessages(emptied.slice(0, split), request.messages);
  return hash.copy().update(emptied.slice(split)).digest("hex");
}
