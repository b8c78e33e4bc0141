import { z } from "zod";

/** Stored with every event. Raise it, with an upgrade from the old shape, when a shape changes. */
export const EVENT_VERSION = 1;

export const runStatusSchema = z.enum([
  "queued",
  "running",
  "waiting_input",
  "waiting_approval",
  "succeeded",
  "failed",
  "cancelled",
  "timed_out",
]);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const plannerNameSchema = z.enum(["workflow", "stepwise"]);
export type PlannerName = z.infer<typeof plannerNameSchema>;

// Node's timers fire at once when given more.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const limitsSchema = z.strictObject({
  maxIterations: z.int().min(1),
  maxToolCalls: z.int().min(0),
  maxRetries: z.int().min(0),
  maxTokens: z.int().min(1),
  timeoutMs: z.int().min(1).max(LONGEST_TIMER_MS),
});
export type Limits = z.infer<typeof limitsSchema>;

export const modelRefSchema = z.object({ provider: z.string().min(1), name: z.string().min(1).max(200) });
export type ModelRef = z.infer<typeof modelRefSchema>;

export const todoSchema = z.object({
  title: z.string().min(1).max(200),
  status: z.enum(["pending", "running", "done"]),
});
export type Todo = z.infer<typeof todoSchema>;

const blobRef = z.object({ sha256: z.string(), size: z.int() });
export type BlobRef = z.infer<typeof blobRef>;

/** Text that is small enough to sit in its event, or the blob that holds it. */
const payload = z.union([z.string(), blobRef]);
export type Payload = z.infer<typeof payload>;

export const failureSchema = z.object({ code: z.string(), message: z.string() });
export type Failure = z.infer<typeof failureSchema>;

/** `key` is ours and unique in the run. `id` is the model's, and may be blank or repeated. */
const toolCall = z.object({
  key: z.string(),
  id: z.string().optional(),
  tool: z.string(),
  arguments: payload,
  cutOff: z.literal(true).optional(),
});
export type ToolCall = z.infer<typeof toolCall>;

const usage = z.object({ inputTokens: z.int(), outputTokens: z.int(), estimated: z.boolean() });

const finding = z.object({ document: z.string(), subject: z.string().optional(), message: z.string() });

/** All that a run was given, so that it stays readable after its plugin, skill or prompts change. */
const runBrief = z.object({
  plugin: z.object({ name: z.string(), version: z.string() }),
  input: z.record(z.string(), z.unknown()),
  source: blobRef.extend({ name: z.string() }).nullable(),
  goal: z.string().nullable(),
  planner: plannerNameSchema,
  /** With where its requests go, which is what the user agreed to. */
  model: modelRefSchema.extend({ hostname: z.string() }).nullable(),
  limits: limitsSchema,
  skill: z.object({ name: z.string(), allowedTools: z.array(z.string()).nullable() }).nullable(),
  /** What opens every model request, in order, each part with where it came from. */
  prompt: z.array(z.object({ role: z.enum(["system", "user"]), origin: z.string(), text: z.string() })),
  tools: z.array(
    z.object({ name: z.string(), description: z.string(), parameters: z.record(z.string(), z.unknown()) }),
  ),
  plan: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      doneWhen: z.union([
        z.object({ toolSucceeded: z.string() }),
        z.object({ documentsWritten: z.array(z.string()) }),
      ]),
    }),
  ),
  documents: z.array(z.object({ path: z.string(), title: z.string(), mediaType: z.string() })),
});
export type RunBrief = z.infer<typeof runBrief>;

function event<Type extends string, Data extends z.ZodType>(type: Type, data: Data) {
  return z.object({ type: z.literal(type), data });
}

export const newEventSchema = z.discriminatedUnion("type", [
  event("run.created", runBrief),
  /** A worker took the run. A claim with no release before it means that the last worker died. */
  event("run.claimed", z.object({ worker: z.string() })),
  event("run.released", z.object({})),
  /** The `workflow` planner's calls for one step of the plan. */
  event("step.planned", z.object({ step: z.string(), calls: z.array(toolCall) })),
  event("model.started", z.object({ turn: z.int() })),
  /** `retryInMs` is null when the failure ends the run. */
  event("model.failed", z.object({ turn: z.int(), error: failureSchema, retryInMs: z.int().nullable() })),
  event(
    "model.finished",
    z.object({
      turn: z.int(),
      text: payload,
      calls: z.array(toolCall),
      /** The reply hit the model's output limit, so having no calls does not mean "done". */
      cutOff: z.boolean(),
      usage,
    }),
  ),
  event("tool.started", z.object({ key: z.string(), tool: z.string() })),
  event(
    "tool.finished",
    z.object({
      key: z.string(),
      tool: z.string(),
      output: payload,
      files: z.array(blobRef.extend({ path: z.string() })),
      notes: z.array(z.string()),
    }),
  ),
  event("tool.progress", z.object({ key: z.string(), doing: z.string(), done: z.number().nullable() })),
  /** A tool's own question to the model. `key` is the hash of the request, and `call` the tool call's key. */
  event(
    "question.started",
    z.object({ key: z.string(), call: z.string(), instructions: payload, material: payload }),
  ),
  event(
    "question.failed",
    z.object({ key: z.string(), error: failureSchema, retryInMs: z.int().nullable() }),
  ),
  event("question.finished", z.object({ key: z.string(), text: payload, cutOff: z.boolean(), usage })),
  event("tool.failed", z.object({ key: z.string(), tool: z.string(), error: failureSchema })),
  event("todos.updated", z.object({ todos: z.array(todoSchema) })),
  event("check.started", z.object({})),
  /** `findings` holds the first few of `total`. The documents passed if there are none. */
  event("check.finished", z.object({ findings: z.array(finding), total: z.int() })),
  event("run.succeeded", z.object({ digest: z.string() })),
  event("run.failed", z.object({ error: failureSchema })),
  event("run.timed_out", z.object({ error: failureSchema })),
  event("run.cancelled", z.object({ by: z.string() })),
]);

export type NewEvent = z.infer<typeof newEventSchema>;
/** `seq` counts from 1 without gaps; `at` is an ISO time. */
export type RunEvent = NewEvent & { seq: number; at: string };
export type EventData<Type extends NewEvent["type"]> = Extract<NewEvent, { type: Type }>["data"];

export function isFinished(status: RunStatus): boolean {
  return status === "succeeded" || status === "failed" || status === "cancelled" || status === "timed_out";
}
