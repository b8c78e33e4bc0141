import { z } from "zod";
import type { ActiveRun } from "../active-run";
import { NOTE_ORIGIN } from "../brief-shape";
import { type Asked, estimateTokens, type Question, type ToolModel } from "../contract";
import type { EventData, Failure, RunModel } from "../events";
import { RunFailure } from "../failure";
import { sha256 } from "../hash";
import { jsonSchemaOf } from "../json-schema";
import { fromPayload, toPayload } from "../payloads";
import { CONTEXT_FULL, OUTPUT_LIMIT, REFUSED } from "../ports";
import { readModelJson } from "./json";

// An answer's length is unknown until it comes, so it needs room for one as long as its question, and this.
const SPARE_TOKENS = 500;
const ISSUES_SHOWN = 5;

type Reply = { text: string; cutOff: boolean };
interface Request extends Pick<EventData<"question.started">, "cheap" | "movedUp"> {
  model: RunModel;
  instructions: string;
  material: string;
  answerSchema: Record<string, unknown>;
}

/** Single calls to the run's models. Once `signal` aborts, they add nothing more to the journal. */
export class Questions implements ToolModel {
  readonly name: string;
  private readonly inFlight = new Map<string, Promise<Asked<Reply>>>();

  constructor(
    private readonly model: RunModel,
    private readonly run: ActiveRun,
    /** The key of the tool call that asks, if one does. */
    private readonly call: string | null,
    private readonly signal: AbortSignal,
  ) {
    const { cheapModel } = run.journal.state.brief;
    this.name = cheapModel ? `${cheapModel.name} and ${model.name}` : model.name;
  }

  async ask<Answer>(question: Question<Answer>): Promise<Asked<Answer>> {
    const answerSchema = jsonSchemaOf(question.answer);
    const { cheapModel, prompt, callPrompts } = this.run.journal.state.brief;
    const notes = prompt.filter(({ origin }) => question.withNotes && origin.startsWith(NOTE_ORIGIN));
    const opening = question.prompt ? [callPrompts?.[question.prompt.id] ?? question.prompt.text] : [];
    const task = [...opening, question.instructions, ...notes.map(({ text }) => text)].join("\n");
    const instructions = `${task}\n\nReply with one JSON object that fits this JSON Schema, and nothing else:\n${JSON.stringify(answerSchema)}`;
    const request = { instructions, material: question.material, answerSchema };
    if (!cheapModel || question.hard) return this.askOne({ ...request, model: this.model }, question);

    const first = await this.askOne({ ...request, model: cheapModel, cheap: true }, question);
    if (first.ok || first.reason === "over_budget") return first;
    const second = await this.askOne({ ...request, model: this.model, movedUp: first.message }, question);
    return { ...second, movedUp: true };
  }

  private async askOne<Answer>(request: Request, question: Question<Answer>): Promise<Asked<Answer>> {
    const { instructions, material, cheap } = request;
    const key = sha256(JSON.stringify([instructions, material, ...(cheap ? ["cheap"] : [])]));
    const replying =
      this.inFlight.get(key) ?? this.replyTo(key, request).finally(() => this.inFlight.delete(key));
    this.inFlight.set(key, replying);
    const reply = await replying;
    return reply.ok ? parseReply(reply.answer, question) : reply;
  }

  private async replyTo(key: string, request: Request): Promise<Asked<Reply>> {
    const { journal, blobs } = this.run;
    const known = journal.state.replies.get(key);
    if (known && "text" in known)
      return { ok: true, answer: { text: await fromPayload(known.text, blobs), cutOff: known.cutOff } };
    return (known && declinedFor(known)) ?? this.send(key, request);
  }

  private async send(key: string, request: Request): Promise<Asked<Reply>> {
    const { model, instructions, material, answerSchema, cheap, movedUp } = request;
    const { journal, blobs, modelCalls } = this.run;
    const inputTokens = estimateTokens(instructions + material);
    const texts = {
      instructions: await toPayload(instructions, blobs),
      material: await toPayload(material, blobs),
    };
    for (;;) {
      const outcome = await modelCalls.attempt({
        key,
        model,
        request: {
          messages: [
            { role: "system", text: instructions },
            { role: "user", text: material },
          ],
          tools: [],
          answerSchema,
        },
        inputTokens,
        leastOutputTokens: inputTokens + SPARE_TOKENS,
        signal: this.signal,
        started: (maxOutputTokens) => ({
          type: "question.started",
          data: { key, call: this.call, ...texts, cheap, movedUp, maxOutputTokens },
        }),
        finished: async ({ text, cutOff, notes }, usage) => ({
          type: "question.finished",
          data: { key, text: await toPayload(text, blobs), cutOff, usage, notes },
        }),
        failed: (data) => ({ type: "question.failed", data: { key, ...data } }),
      });
      await journal.commit();
      switch (outcome.kind) {
        case "replied":
          return { ok: true, answer: outcome.reply };
        case "no_room":
          return {
            ok: false,
            reason: "over_budget",
            message: `The run has too little left of its ${outcome.limit}.`,
          };
        case "gave_up": {
          const declined = declinedFor(outcome.failure);
          if (declined) return declined;
          throw new RunFailure(outcome.failure);
        }
      }
    }
  }
}

/** These are faults of one question, which a tool can ask differently, and so do not end the run. */
function declinedFor({ code, message }: Failure): Asked<never> | undefined {
  if (code === REFUSED) return { ok: false, reason: "refused", message };
  return code === CONTEXT_FULL || code === OUTPUT_LIMIT
    ? { ok: false, reason: "cut_off", message }
    : undefined;
}

function parseReply<Answer>({ text, cutOff }: Reply, { answer, check }: Question<Answer>): Asked<Answer> {
  if (cutOff)
    return { ok: false, reason: "cut_off", message: "The reply was cut off at the model's output limit." };
  const json = readModelJson(text);
  if (!json.ok) return { ok: false, reason: json.cutOff ? "cut_off" : "invalid", message: json.message };
  const parsed = answer.safeParse(json.value);
  if (!parsed.success) {
    const message = z.prettifyError({ issues: parsed.error.issues.slice(0, ISSUES_SHOWN) });
    return { ok: false, reason: "invalid", message };
  }
  const fault = check?.(parsed.data);
  return fault ? { ok: false, reason: "invalid", message: fault } : { ok: true, answer: parsed.data };
}
