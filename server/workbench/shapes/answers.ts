// What the main routes promise to answer. An answer may hold more fields than its schema names.
import { z } from "zod";
import {
  capabilitySchema,
  failureSchema,
  newEventSchema,
  reviewStateSchema,
  runPlannerSchema,
  runStatusSchema,
  runtimeIdSchema,
  todoSchema,
} from "@/server/runtime/events";
import {
  decisionSchema,
  type FileInfo,
  type PluginInfo,
  type ReviewInfo,
  type RunEvent,
  type RunSummary,
  type StepProgress,
} from "../api";

const person = z.object({ id: z.string(), name: z.string() });

export const healthAnswer = z.object({ status: z.literal("ok") });

const plugin = z.object({
  name: z.string(),
  version: z.string(),
  title: z.string(),
  description: z.string(),
  inputSchema: z.record(z.string(), z.unknown()).describe("The JSON Schema of a run's input."),
}) satisfies z.ZodType<Pick<PluginInfo, "name" | "version" | "title" | "description" | "inputSchema">>;
export const pluginsAnswer = z.object({ plugins: z.array(plugin) });

export const runtimesAnswer = z.object({
  runtimes: z.array(
    z.object({
      id: runtimeIdSchema,
      available: z.boolean(),
      reason: z.string(),
      capabilities: z.array(capabilitySchema),
    }),
  ),
});

export const fileAnswer = z.object({
  id: z.string(),
  name: z.string(),
  size: z.int(),
  sha256: z.string(),
}) satisfies z.ZodType<FileInfo>;

export const startedAnswer = z.object({ id: z.string(), status: z.string() });

export const runAnswer = z.object({
  id: z.string(),
  plugin: z.string(),
  status: runStatusSchema,
  error: failureSchema.nullable(),
  review: z.object({ state: reviewStateSchema }).nullable(),
  revision: z.int(),
  followsId: z.string().nullable(),
  forkOfId: z.string().nullable(),
  projectId: z.string(),
  author: person,
  parentId: z.string().nullable(),
  fileName: z.string().nullable(),
  goal: z.string().nullable(),
  planner: runPlannerSchema,
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
  lastSeq: z.int(),
}) satisfies z.ZodType<Omit<RunSummary, "role" | "task">>;
export const runsAnswer = z.object({ runs: z.array(runAnswer), nextCursor: z.string().nullable() });

const step = z.object({
  id: z.string(),
  title: z.string(),
  status: z.enum(["pending", "running", "waiting", "done", "failed", "skipped"]),
}) satisfies z.ZodType<StepProgress>;
export const planAnswer = z.object({ steps: z.array(step) });

export const todosAnswer = z.object({ todos: z.array(todoSchema) });

const event = z
  .object({ seq: z.int().min(1), at: z.iso.datetime() })
  .and(newEventSchema) satisfies z.ZodType<RunEvent>;
export const eventsAnswer = z.object({ events: z.array(event) });

export const reviewAnswer = z.object({
  id: z.string(),
  decision: decisionSchema,
  revision: z.int(),
  digest: z.string(),
  comment: z.string().nullable(),
  reviewer: person,
  createdAt: z.iso.datetime(),
}) satisfies z.ZodType<ReviewInfo>;
