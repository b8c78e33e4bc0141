// A model that says only what the recording holds, and at once.
import type { EventData, NewEvent, Usage } from "../events";
import { hashOf } from "../models/request";
import { fromPayload } from "../payloads";
import {
  CONTEXT_FULL,
  ModelError,
  type ModelProvider,
  type ModelReply,
  OUTPUT_LIMIT,
  REFUSED,
  type RunBlobs,
} from "../ports";
import type { Activity } from "./activity";
import type { Piece } from "./pieces";

const FAULTS_OF_ONE_QUESTION = [CONTEXT_FULL, OUTPUT_LIMIT, REFUSED];

interface Stage {
  piece: Piece | undefined;
  /** What today's code has journaled so far. */
  added: NewEvent[];
  blobs: RunBlobs;
  activity: Activity;
}

export function playback(stage: Stage): ModelProvider["complete"] {
  const { piece, added, blobs, activity } = stage;
  const read = (data: Pick<EventData<"question.finished">, "text" | "cutOff" | "usage" | "notes">) =>
    fromPayload(data.text, blobs).then(
      (text): ModelReply => ({ text, cutOff: data.cutOff, usage: data.usage, notes: data.notes, calls: [] }),
    );
  const lastOfQuestion = new Map(piece?.questions.map((event) => [event.data.key, event]));

  async function turn(signal: AbortSignal): Promise<ModelReply> {
    const end = piece?.events.at(-1);
    if (end?.type === "model.failed") throw errorOfTurn(end.data, piece?.followedBy);
    if (end?.type !== "model.finished") return activity.block(signal);
    const calls = end.data.calls.map(async ({ id = "", tool, arguments: args }) => ({
      id,
      tool,
      arguments: await fromPayload(args, blobs),
    }));
    return { ...(await read(end.data)), calls: await Promise.all(calls) };
  }

  /** Only its last attempt is played. */
  async function question(
    { key, cheap }: EventData<"question.started">,
    signal: AbortSignal,
  ): Promise<ModelReply> {
    const end = lastOfQuestion.get(key);
    if (end?.type === "question.finished") return read(end.data);
    if (end?.type === "question.failed" && FAULTS_OF_ONE_QUESTION.includes(end.data.error.code))
      throw new ModelError(end.data.error.code, end.data.error.message, null, end.data.usage);
    if (!cheap) return activity.block(signal);
    // This sets the cheap model aside, so the questions that it did answer must be asked first.
    await activity.defer();
    throw new ModelError("model_unavailable", "The recording has no reply of the cheap model.", null);
  }

  return (request, signal) => {
    const hash = hashOf(request);
    const start = added.findLast(({ data }) => "requestSha256" in data && data.requestSha256 === hash);
    return start?.type === "question.started" ? question(start.data, signal) : turn(signal);
  };
}

/** The endpoint's error, from what the runtime made of it. A run that gave up retrying says more than the error did. */
function errorOfTurn(
  { error, retryInMs, retryAfterMs = 0, usage }: EventData<"model.failed">,
  next: NewEvent | undefined,
): ModelError {
  const counted: Usage | null = usage?.estimated === false ? usage : null;
  if (error.limit) return new ModelError(OUTPUT_LIMIT, error.message, null, counted);
  const mayPass =
    retryInMs !== null || (next?.type === "run.failed" && next.data.error.message !== error.message);
  const retry = mayPass && error.code !== CONTEXT_FULL ? { afterMs: retryAfterMs } : null;
  return new ModelError(error.code, error.message, retry, counted);
}
