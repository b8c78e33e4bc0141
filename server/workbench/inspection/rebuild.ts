import { NOTE_ORIGIN } from "../../runtime/brief-shape";
import { estimateTokens } from "../../runtime/contract";
import type { EventData, RunBrief, RunEvent } from "../../runtime/events";
import { conversationOf, SUMMARY_ORIGIN, tokensOf } from "../../runtime/memory/conversation";
import { askingFor, hashOf, questionContent, requestTo, turnContent } from "../../runtime/models/request";
import { fromPayload } from "../../runtime/payloads";
import { PLANNERS } from "../../runtime/planners";
import { toolsOffered } from "../../runtime/planners/planner";
import type { ModelRequest, RunBlobs } from "../../runtime/ports";
import type { HistoryEntry } from "../../runtime/state";
import type { PartSource, RebuiltRequest, RequestPart } from "../shapes/inspection";
import type { Requests, TurnStart } from "./requests";

export type RequestStart = Extract<RunEvent, { type: "model.started" | "question.started" }>;

interface Built {
  request: ModelRequest;
  parts: RequestPart[];
}

/** The request that an event started, made again by the functions that made it then. */
export async function rebuild(event: RequestStart, requests: Requests, blobs: RunBlobs): Promise<Built> {
  if (event.type === "question.started")
    return rebuildQuestion(event.data, known(requests.briefAt(event.seq)), blobs);
  return rebuildTurn(known(requests.turnAt(event.seq)), requests, blobs);
}

/** The rebuilt request by its parts, held against its recorded hash and against the turn before. */
export async function describeRequest(
  event: RequestStart,
  requests: Requests,
  blobs: RunBlobs,
): Promise<RebuiltRequest> {
  const { request, parts } = await rebuild(event, requests, blobs);
  const described = {
    model: request.model,
    maxOutputTokens: request.maxOutputTokens ?? null,
    sha256: hashOf(request),
    sentSha256: event.data.requestSha256 ?? null,
  };
  const previous = requests.turnAt(event.seq)?.previous;
  if (!previous) return { ...described, parts, previous: null };

  const before = (await rebuildTurn(previous, requests, blobs)).parts;
  const identity = ({ origin, seq, text }: RequestPart) => `${origin} ${seq} ${text}`;
  const [then, now] = [new Set(before.map(identity)), new Set(parts.map(identity))];
  const dropped = before.filter((part) => !now.has(identity(part)));
  return {
    ...described,
    parts: parts.map((part) => ({ ...part, isNew: !then.has(identity(part)) })),
    previous: {
      seq: previous.seq,
      droppedParts: dropped.length,
      droppedTokens: dropped.reduce((sum, { tokens }) => sum + tokens, 0),
    },
  };
}

async function rebuildTurn(start: TurnStart, requests: Requests, blobs: RunBlobs): Promise<Built> {
  const { brief, sent, summarySeq } = start;
  const history = start.history.slice(0, start.entries);
  const conversation = await conversationOf({ ...start, history }, blobs);
  const tools = toolsOffered(PLANNERS[brief.planner], start);
  const toolOf = new Map(
    history.flatMap((entry) =>
      entry.kind === "reply" ? entry.calls.map(({ key, tool }) => [key, tool] as const) : [],
    ),
  );
  const originOf = (entry: HistoryEntry) =>
    "key" in entry ? `${entry.kind}:${toolOf.get(entry.key)}` : entry.kind;
  const said = conversation.turns.flatMap(({ messages, sources }) =>
    messages.map((message, index): RequestPart => {
      const entry = known(sources[index]);
      const isAboutReply = entry.kind === "reply" && message.role !== "assistant";
      return {
        ...part(message.role, isAboutReply ? "reminder" : originOf(entry), message.text, "conversation"),
        ...("calls" in message && { calls: message.calls }),
        tokens: tokensOf(message),
        seq: requests.seqOf(entry),
      };
    }),
  );
  return {
    request: requestTo(known(brief.model), turnContent(conversation, tools), sent.maxOutputTokens),
    parts: [
      ...tools.map((tool) => part(null, `tool:${tool.name}`, JSON.stringify(tool), "tool_schema")),
      ...conversation.parts.map(({ role, origin, text }) => ({
        ...part(role, origin, text),
        seq: origin === SUMMARY_ORIGIN ? summarySeq : null,
      })),
      ...said,
    ],
  };
}

async function rebuildQuestion(
  sent: EventData<"question.started">,
  brief: RunBrief,
  blobs: RunBlobs,
): Promise<Built> {
  const instructions = await fromPayload(sent.instructions, blobs);
  const material = await fromPayload(sent.material, blobs);
  const content = questionContent(instructions, material);

  // The instructions are a prompt, the question's own words, the notes and the schema, taken off from the end.
  const asking = askingFor(known(content.answerSchema));
  let rest = instructions.slice(0, -asking.length);
  const closing = [part("system", "answer", asking.trim())];
  for (const { origin, text } of brief.prompt.toReversed()) {
    if (!origin.startsWith(NOTE_ORIGIN) || !rest.endsWith(`\n${text}`)) continue;
    closing.unshift(part("system", origin, text));
    rest = rest.slice(0, -text.length - 1);
  }
  const { opening } = sent;
  return {
    request: requestTo(known(sent.cheap ? brief.cheapModel : brief.model), content, sent.maxOutputTokens),
    parts: [
      ...(opening ? [part("system", opening.origin, rest.slice(0, opening.characters))] : []),
      part("system", "instructions", opening ? rest.slice(opening.characters + 1) : rest),
      ...closing,
      part("user", "material", material, "material"),
    ].filter(({ text }) => text !== ""),
  };
}

function part(
  role: RequestPart["role"],
  origin: string,
  text: string,
  source = sourceOf(origin),
): RequestPart {
  return { role, source, origin, text, tokens: estimateTokens(text), seq: null, isNew: false };
}

function sourceOf(origin: string): PartSource {
  if (origin === SUMMARY_ORIGIN) return "summary";
  if (origin.startsWith(NOTE_ORIGIN)) return "note";
  return origin.startsWith("skill:") ? "skill" : "prompt";
}

function known<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error("The journal lacks a part of this request.");
  return value;
}
