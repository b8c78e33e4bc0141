// Holds what today's code did with one piece of work against what the recording says.
import { type EventData, isProgress, type NewEvent, type Payload, type Wait } from "../events";
import { fromPayload } from "../payloads";
import type { RunBlobs } from "../ports";
import { contrastTexts, contrastValues, type Mismatch, named } from "./contrast";
import { isQuestion, type Piece } from "./pieces";
import { requestAt, type SentTurn } from "./recording";
import type { Rehearsal } from "./rehearsal";

export type Found = Mismatch & { seq: number };

export async function pieceMismatch(
  piece: Piece,
  rehearsal: Rehearsal,
  turns: () => Promise<SentTurn[]>,
): Promise<Found | undefined> {
  const inQuestions = await questionMismatch(piece, rehearsal);
  if (inQuestions) return inQuestions;
  const added = rehearsal.events.filter((event) => !isQuestion(event) && !isProgress(event));
  for (const [index, recorded] of piece.events.entries()) {
    const { seq } = recorded;
    const now = added[index];
    if (!now && wentOutside(piece, rehearsal)) return undefined;
    if (now?.type !== recorded.type) {
      const instead = now
        ? inWords(now)
        : rehearsal.failure && inWords({ type: "run.failed", data: { error: rehearsal.failure } });
      return { seq, ...otherCourse(recorded, instead ?? "it waits") };
    }
    const found =
      recorded.type === "model.started" && now.type === "model.started"
        ? await requestMismatch(recorded, now.data, rehearsal, turns)
        : await eventMismatch(recorded, now, added[index + 1], rehearsal.blobs);
    if (found) return { seq, ...found };
  }
  return undefined;
}

/** It got as far as an `external` tool's handler, as the recorded call did, whose result stands. */
export function wentOutside({ events: [first, end] }: Piece, { stalled }: Rehearsal): boolean {
  const wasRefused =
    end?.type === "tool.failed" &&
    end.data.hooks?.some(({ name, failed }) => failed && name === "beforeTool");
  return stalled && first?.type === "tool.started" && first.data.effect === "external" && !wasRefused;
}

export function otherCourse(recorded: NewEvent, now: string): Mismatch {
  const isEnding = recorded.type.startsWith("run.");
  return {
    what: isEnding ? "the ending" : "what the run does next",
    where: "",
    recorded: inWords(recorded),
    now,
  };
}

/** Questions are matched by key. A piece that was cut short may ask more than it had got to. */
async function questionMismatch(
  { questions, call, hasEnded, lastSeq }: Piece,
  { events, blobs }: Rehearsal,
): Promise<Found | undefined> {
  const asked = events.flatMap(({ type, data }) => (type === "question.started" ? data : []));
  const askedKeys = new Set(asked.map(({ key }) => key));
  const recordedKeys = new Set(questions.map(({ data }) => data.key));
  const missing = questions
    .filter((event) => event.type === "question.started")
    .find(({ data }) => data.call === call && !askedKeys.has(data.key));
  // The cheap model may have been passed over for a while, which leaves no event.
  const stray = asked.find(({ key, cheap }) => !recordedKeys.has(key) && (!cheap || missing?.data.cheap));
  if (!missing && !(stray && hasEnded)) return undefined;

  const textsOf = async (question: EventData<"question.started"> | undefined) =>
    question && {
      instructions: await fromPayload(question.instructions, blobs),
      material: await fromPayload(question.material, blobs),
      model: question.cheap ? "the cheap one" : "the main one",
    };
  const what = call === null ? "the request for a summary" : `a question to the model by the call ${call}`;
  const found = named(what, contrastValues(await textsOf(missing?.data), await textsOf(stray)));
  return found && { seq: missing?.seq ?? lastSeq, ...found };
}

async function requestMismatch(
  { seq, data: recorded }: { seq: number; data: EventData<"model.started"> },
  now: EventData<"model.started">,
  { requests: [request] }: Rehearsal,
  turns: () => Promise<SentTurn[]>,
): Promise<Mismatch | undefined> {
  if (recorded.requestSha256 === now.requestSha256) return undefined;
  const sent = requestAt(await turns(), seq);
  const content = sent &&
    request && { messages: request.messages, tools: request.tools.map(({ name }) => name) };
  const sizes = ({ maxOutputTokens, requestSha256 }: typeof now) => ({ maxOutputTokens, requestSha256 });
  const contrast = (content && contrastValues(sent, content)) ?? contrastValues(sizes(recorded), sizes(now));
  return named(`the request of turn ${recorded.turn}`, contrast);
}

/** They are of one type. What was only played back, and what was measured, is left out. */
async function eventMismatch(
  recorded: NewEvent,
  now: NewEvent,
  next: NewEvent | undefined,
  blobs: RunBlobs,
): Promise<Mismatch | undefined> {
  const texts = async (what: string, one: Payload | undefined, other: Payload | undefined) => {
    if (one === undefined || other === undefined)
      return {
        what,
        where: "",
        recorded: one ? "written" : "not written",
        now: other ? "written" : "not written",
      };
    if (typeof one !== "string" && typeof other !== "string" && one.sha256 === other.sha256) return undefined;
    const [before, after] = [await fromPayload(one, blobs), await fromPayload(other, blobs)];
    // Bytes that are no text may read alike.
    return named(what, contrastTexts(before, after) ?? contrastValues(one, other));
  };

  if (recorded.type === "model.finished") return undefined;
  if (
    recorded.type === "tool.started" &&
    now.type === recorded.type &&
    next?.type === "tool.failed" &&
    recorded.data.effect &&
    !now.data.effect
  )
    return otherCourse(recorded, inWords(next));
  if (recorded.type === "tool.finished" && now.type === recorded.type) {
    const [before, after] = [recorded.data, now.data];
    const call = `${before.tool} (${before.key})`;
    const fileOf = ({ files }: typeof before, path: string) => {
      const file = files.find((each) => each.path === path);
      return file && { sha256: file.sha256, size: file.size };
    };
    let found = await texts(`the result of ${call}`, before.output, after.output);
    for (const path of new Set([...before.files, ...after.files].map((file) => file.path)))
      found ??= await texts(`the file ${path}, from ${call}`, fileOf(before, path), fileOf(after, path));
    return found ?? named(`the notes of ${call}`, contrastValues(before.notes, after.notes));
  }
  if (recorded.type === "step.planned" && now.type === recorded.type) {
    const callsOf = ({ calls }: typeof now.data) =>
      Promise.all(
        calls.map(async (call) => ({
          tool: call.tool,
          arguments: JSON.parse(await fromPayload(call.arguments, blobs)),
        })),
      );
    return named(
      `the calls of the step "${now.data.step}"`,
      contrastValues(await callsOf(recorded.data), await callsOf(now.data)),
    );
  }
  if (
    recorded.type === "memory.summarised" &&
    now.type === recorded.type &&
    recorded.data.entries === now.data.entries
  )
    return texts("the summary", recorded.data.summary, now.data.summary);
  const unmeasured = ({ data }: NewEvent) => ({
    ...data,
    hooks: undefined,
    usage: undefined,
    retryAfterMs: undefined,
  });
  return named(subjectOf(recorded), contrastValues(unmeasured(recorded), unmeasured(now)));
}

function subjectOf(event: NewEvent): string {
  switch (event.type) {
    case "check.finished":
      return "the check's findings";
    case "tool.failed":
      return `the error of ${event.data.tool} (${event.data.key})`;
    case "model.failed":
      return `what follows the failure of turn ${event.data.turn}`;
    case "run.succeeded":
      return "the ending";
    default:
      return `the event ${event.type}`;
  }
}

export function inWords(event: NewEvent): string {
  const { type, data } = event;
  switch (type) {
    case "tool.started":
      return `it calls ${data.tool}`;
    case "tool.finished":
      return `${data.tool} gives a result`;
    case "tool.failed":
      return `${data.tool} fails: ${data.error.message}`;
    case "step.planned":
      return `it begins the step "${data.step}"`;
    case "step.failed":
      return `the step "${data.step}" fails: ${data.error.message}`;
    case "model.started":
      return `it asks the model for turn ${data.turn}`;
    case "model.reminded":
      return `it tells the model: ${data.text}`;
    case "question.started":
      return "it asks the model a question";
    case "memory.summarised":
      return "it summarises its earlier turns";
    case "check.started":
      return "it checks the documents";
    case "run.waiting":
      return `it waits for ${WAITS[data.for]}`;
    case "run.succeeded":
      return "it succeeds";
    case "run.failed":
      return `it fails with ${data.error.code}: ${data.error.message}`;
    default:
      return type;
  }
}

const WAITS: Record<Wait["for"], string> = {
  approval: "an approval",
  answer: "an answer",
  retry: "help with a step",
  time: "the model's provider",
  children: "its child runs",
};
