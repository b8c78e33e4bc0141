// How a request is put together. The runtime sends what these give, and the inspector calls them again
// on the journal, so they may use nothing that the journal does not hold.
import type { RunModel } from "../events";
import { sha256 } from "../hash";
import type { Conversation } from "../memory/conversation";
import type { ModelRequest } from "../ports";

export type RequestContent = Omit<ModelRequest, "model" | "maxOutputTokens">;

export function turnContent({ opening, turns }: Conversation, tools: ModelRequest["tools"]): RequestContent {
  return { messages: [...opening, ...turns.flatMap(({ messages }) => messages)], tools };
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

export function hashOf(request: ModelRequest): string {
  return sha256(JSON.stringify(request));
}
