import { z } from "zod";
import { agentRequestSchema, agentStepSchema } from "./agents/shapes";
import { type RunBrief, runBriefSchema } from "./brief-shape";
import {
  answerSchema,
  failureSchema,
  fileRefSchema,
  limitsSchema,
  metricsSchema,
  payloadSchema as payload,
  type RunStatus,
  runModelSchema,
  todoSchema,
  toolCallSchema,
  usageSchema,
  type Wait,
  waitSchema,
} from "./shapes";

export * from "./agents/shapes";
export type { RunBrief } from "./brief-shape";
export { type Capability, capabilitySchema } from "./contract/coding";
export { manifestSchema } from "./manifest-shape";
export * from "./shapes";

/** Stored with every event. Raise it, with an upgrade from the old shape, when a shape changes. */
export const EVENT_VERSION = 1;

const finding = z.object({ document: z.string(), subject: z.string().optional(), message: z.string() });

/** `retryInMs` is null when it will not be tried again unaided. */
const failedAttempt = { error: failureSchema, retryInMs: z.int().nullable() };
const failedRequest = {
  ...failedAttempt,
  usage: usageSchema.optional(),
  /** The wait that the endpoint asked for. It holds even if the run ends, and is resumed. */
  retryAfterMs: z.int().optional(),
};
const reply = {
  text: payload,
  /** The reply hit the model's output limit, so having no calls does not mean "done". */
  cutOff: z.boolean(),
  usage: usageSchema,
  /** What the provider had to change to be served. */
  notes: z.array(z.string()).optional(),
};
/** The cap on the reply, the estimate of the input, and the hash of the request that was sent. */
const startedRequest = {
  maxOutputTokens: z.int().optional(),
  inputTokens: z.int().optional(),
  requestSha256: z.string().optional(),
};
/** Set when a single call goes to the cheap model. */
const cheap = z.literal(true).optional();
/** The plugin's hooks that ran around a call. One that `failed` is why the call did. */
const hooks = z
  .array(z.object({ name: z.enum(["beforeTool", "afterTool"]), ms: z.number(), failed: z.boolean() }))
  .optional();

function event<Type extends string, Data extends z.ZodType>(type: Type, data: Data) {
  return z.object({ type: z.literal(type), data });
}

export const newEventSchema = z.discriminatedUnion("type", [
  event("run.created", runBriefSchema),
  /** The events before it are a copy of another run's. `brief` is what this run is given from here on. */
  event("run.forked", z.object({ by: z.string(), runId: z.string(), brief: runBriefSchema })),
  /** A worker took the run. A claim with no release or wait before it means that the last worker died. */
  event("run.claimed", z.object({ worker: z.string() })),
  event("run.released", z.object({})),
  event("run.waiting", waitSchema),
  /** A person had a waiting, failed or timed-out run go on. */
  event(
    "run.resumed",
    z.object({
      by: z.string(),
      limits: limitsSchema,
      answer: answerSchema.nullable(),
      /** Set when the configuration of its models has changed. */
      settings: z
        .object({
          model: runModelSchema.nullable(),
          cheapModel: runModelSchema.nullable(),
          memory: runBriefSchema.shape.memory,
        })
        .optional(),
    }),
  ),
  /** The `workflow` planner's calls for one attempt at a step of the plan. */
  event("step.planned", z.object({ step: z.string(), calls: z.array(toolCallSchema) })),
  event("step.failed", z.object({ step: z.string(), ...failedAttempt })),
  /** No request is out, and one has stood in its provider's line for a second. `call` is the asking tool call's key. */
  event("model.waiting", z.object({ provider: z.string(), call: z.string().nullable() })),
  event("model.started", z.object({ turn: z.int(), ...startedRequest })),
  event("model.failed", z.object({ turn: z.int(), ...failedRequest })),
  event(
    "model.finished",
    z.object({
      turn: z.int(),
      calls: z.array(toolCallSchema),
      /** JSON that the provider needs back with this message, unchanged. */
      replay: payload.optional(),
      ...reply,
    }),
  ),
  /** The planner's own message to the model. */
  event("model.reminded", z.object({ text: z.string() })),
  /** The oldest `entries` of the history give way to `summary`, which also replaces any earlier one. */
  event("memory.summarised", z.object({ entries: z.int(), summary: payload })),
  /** `effect` is unset for a tool of the runtime's own, and for a call that is refused. */
  event(
    "tool.started",
    z.object({ key: z.string(), tool: z.string(), effect: z.enum(["read", "write", "external"]).optional() }),
  ),
  event(
    "tool.finished",
    z.object({
      key: z.string(),
      tool: z.string(),
      output: payload,
      files: z.array(fileRefSchema),
      notes: z.array(z.string()),
      hooks,
    }),
  ),
  event("tool.progress", z.object({ key: z.string(), doing: z.string(), done: z.number().nullable() })),
  event(
    "tool.failed",
    z.object({
      key: z.string(),
      tool: z.string(),
      error: failureSchema,
      /** An `external` call that may have taken effect all the same. */
      inDoubt: z.literal(true).optional(),
      hooks,
    }),
  ),
  /** A single call to a model. `key` is the hash of the request, and `call` the asking tool call's key. */
  event(
    "question.started",
    z.object({
      key: z.string(),
      call: z.string().nullable(),
      instructions: payload,
      material: payload,
      /** The prompt with which the instructions open, if they do with one. */
      opening: z.object({ origin: z.string(), characters: z.int() }).optional(),
      cheap,
      /** What was wrong with the cheap model's answer, if that is why the main one is asked. */
      movedUp: z.string().optional(),
      ...startedRequest,
    }),
  ),
  event(
    "question.failed",
    z.object({
      key: z.string(),
      cheap,
      ...failedRequest,
      /** The run's note, if this failure of the cheap model means that it is asked no more. */
      setAside: z.string().optional(),
      /** Set if the run must fail for it, once the other requests in flight have ended. */
      endsRun: failureSchema.optional(),
    }),
  ),
  event(
    "question.finished",
    z.object({
      key: z.string(),
      cheap,
      ...reply,
      /** Why the answer failed its check, if it did. */
      rejected: z.string().optional(),
    }),
  ),
  event(
    "children.started",
    z.object({ key: z.string(), runs: z.array(z.object({ id: z.string(), title: z.string() })) }),
  ),
  /** `spent` is their sum, but the longest of their durations. It counts against this run's limits. */
  event("children.finished", z.object({ key: z.string(), spent: metricsSchema })),
  /** One message to an outside agent. It `resumes` the agent's last session, or else holds the whole task. */
  event("agent.started", z.object({ turn: z.int(), message: payload, resumes: z.boolean() })),
  event("agent.reported", agentStepSchema),
  /** One request that it made to its model. */
  event("agent.spent", z.object({ usage: usageSchema })),
  /** A request of its own that needed no person now: one had allowed it, or it is beyond the task's capabilities. */
  event("agent.answered", agentRequestSchema.omit({ detail: true }).extend({ allowed: z.boolean() })),
  /** Its work so far, from which its checkout can be rebuilt. */
  event("agent.saved", z.object({ files: z.array(fileRefSchema) })),
  /** `calls` hand its message in or, if it `asks` leave for an action, put that to a person. */
  event(
    "agent.finished",
    z.object({
      turn: z.int(),
      message: payload,
      session: z.string().nullable(),
      asks: z.string().nullable(),
      /** If it asks to edit, a digest of that very edit, which is all that a denial then covers. */
      edit: z.string().optional(),
      calls: z.array(toolCallSchema),
    }),
  ),
  event("agent.failed", z.object({ turn: z.int(), ...failedAttempt })),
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

const STATUS_AFTER: Partial<Record<NewEvent["type"], RunStatus>> = {
  "run.created": "queued",
  "run.forked": "queued",
  "run.claimed": "running",
  "run.released": "queued",
  "run.resumed": "queued",
  "run.succeeded": "succeeded",
  "run.failed": "failed",
  "run.timed_out": "timed_out",
  "run.cancelled": "cancelled",
};

// A run that waits for the clock or for its children needs nothing of anyone, so it counts as running.
const STATUS_WHILE: Record<Wait["for"], RunStatus> = {
  approval: "waiting_approval",
  answer: "waiting_input",
  retry: "waiting_input",
  time: "running",
  children: "running",
};

/** The status that an event puts its run in, if it sets one. */
export function statusAfter(event: NewEvent): RunStatus | undefined {
  return event.type === "run.waiting" ? STATUS_WHILE[event.data.for] : STATUS_AFTER[event.type];
}

/** Whether it only tells people how the work is going. It depends on timing, and nothing is decided by it. */
export function isProgress({ type }: NewEvent): boolean {
  return type === "tool.progress" || type === "model.waiting";
}

/** Whether a wait for a place is over at this event. It has no end of its own. */
export function endsWaitForPlace({ call }: EventData<"model.waiting">, event: NewEvent): boolean {
  const { type, data } = event;
  if (type === "tool.finished" || type === "tool.failed") return data.key === call;
  return ["model.started", "question.started", "model.waiting"].includes(type) || !!statusAfter(event);
}

/** Where a journal's own events begin: at `run.created` or, since a fork's first are a copy, at `run.forked`. */
export function opensOwnPart<Event extends NewEvent>(
  event: Event,
): event is Extract<Event, { type: "run.created" | "run.forked" }> {
  return event.type === "run.created" || event.type === "run.forked";
}

/** The brief that holds after these events: a fork's own, and not the one that it copied. */
export function latestBrief(events: NewEvent[]): RunBrief | undefined {
  const opening = events.findLast(opensOwnPart);
  return opening?.type === "run.forked" ? opening.data.brief : opening?.data;
}
