import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { ActiveRun } from "../active-run";
import { type Asked, estimateTokens, type Question, type ToolModel } from "../contract";
import type { Failure } from "../events";
import { sha256 } from "../hash";
import { jsonSchemaOf } from "../json-schema";
import { modelOf, retryAfter, usageOf } from "../model-calls";
import { fromPayload, toPayload } from "../payloads";
import { ModelError, type ModelRequest } from "../ports";

// An answer's length is unknown until it comes, so room is kept for one as long as its question, and this.
const SPARE_TOKENS = 2000;
const ISSUES_SHOWN = 5;

type Reply = { text: string; cutOff: boolean };

/** The model as one tool call sees it. Once `signal` aborts, it adds nothing more to the journal. */
export class Questions implements ToolModel {
  private reservedTokens = 0;
  private readonly inFlight = new Map<string, Promise<Asked<Reply>>>();

  constructor(
    readonly name: string,
    private readonly run: ActiveRun,
    private readonly call: string,
    private readonly signal: AbortSignal,
  ) {}

  async ask<Answer>({ instructions: task, material, answer }: Question<Answer>): Promise<Asked<Answer>> {
    const instructions = `${task}\n\nReply with one JSON object that fits this JSON Schema, and nothing else:\n${JSON.stringify(jsonSchemaOf(answer))}`;
    const key = sha256(JSON.stringify([instructions, material]));
    const replying =
      this.inFlight.get(key) ??
      this.replyTo(key, instructions, material).finally(() => this.inFlight.delete(key));
    this.inFlight.set(key, replying);
    const reply = await replying;
    return reply.ok ? parseReply(reply.answer, answer) : reply;
  }

  private async replyTo(key: string, instructions: string, material: string): Promise<Asked<Reply>> {
    const { journal, blobs } = this.run;
    const { answers, metrics, brief } = journal.state;
    const known = answers.get(key);
    if (known && "text" in known)
      return { ok: true, answer: { text: await fromPayload(known.text, blobs), cutOff: known.cutOff } };
    const declined = known && declinedFor(known);
    if (declined) return declined;

    const tokens = 2 * estimateTokens(instructions + material) + SPARE_TOKENS;
    if (metrics.inputTokens + metrics.outputTokens + this.reservedTokens + tokens > brief.limits.maxTokens) {
      return { ok: false, reason: "over_budget", message: "The run has too few tokens left (maxTokens)." };
    }
    this.reservedTokens += tokens;
    try {
      return await this.send(key, instructions, material);
    } finally {
      this.reservedTokens -= tokens;
    }
  }

  private async send(key: string, instructions: string, material: string): Promise<Asked<Reply>> {
    const { signal, call } = this;
    const { journal, blobs } = this.run;
    const { name, provider } = modelOf(this.run);
    const messages: ModelRequest["messages"] = [
      { role: "system", text: instructions },
      { role: "user", text: material },
    ];
    const request = { model: name, messages, tools: [], json: true };
    const asked = {
      key,
      call,
      instructions: await toPayload(instructions, blobs),
      material: await toPayload(material, blobs),
    };

    for (let failures = 0; ; failures += 1) {
      await journal.record({ type: "question.started", data: asked }, signal);
      try {
        const reply = await provider.complete(request, signal);
        const data = {
          key,
          text: await toPayload(reply.text, blobs),
          cutOff: reply.cutOff,
          usage: usageOf(request, reply),
        };
        await journal.record({ type: "question.finished", data }, signal);
        return { ok: true, answer: reply };
      } catch (thrown) {
        if (!(thrown instanceof ModelError)) throw thrown;
        const { error, retryInMs, giveUp } = retryAfter(thrown, failures, journal.state);
        await journal.record({ type: "question.failed", data: { key, error, retryInMs } }, signal);
        const declined = declinedFor(error);
        if (declined) return declined;
        if (giveUp) throw giveUp;
        await sleep(retryInMs, undefined, { signal });
      }
    }
  }
}

/** These are faults of one question, which a tool can ask differently, and so do not end the run. */
function declinedFor({ code, message }: Failure): Asked<never> | undefined {
  if (code === "model_refused") return { ok: false, reason: "refused", message };
  return code === "model_context_full" ? { ok: false, reason: "cut_off", message } : undefined;
}

function parseReply<Answer>({ text, cutOff }: Reply, schema: z.ZodType<Answer>): Asked<Answer> {
  if (cutOff)
    return { ok: false, reason: "cut_off", message: "The reply was cut off at the model's output limit." };
  let json: unknown;
  try {
    // Endpoints that ignore the request for JSON tend to wrap it in a code fence.
    json = JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
  } catch (error) {
    return { ok: false, reason: "invalid", message: `The reply is not a JSON object (${String(error)}).` };
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return { ok: true, answer: parsed.data };
  return {
    ok: false,
    reason: "invalid",
    message: z.prettifyError({ issues: parsed.error.issues.slice(0, ISSUES_SHOWN) }),
  };
}
