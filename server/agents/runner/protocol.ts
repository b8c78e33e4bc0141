// What a runner and the server say to each other. Neither trusts the other's sizes. docs/runners.md describes it.
import { z } from "zod";
import { agentStepSchema, capabilitySchema, runModelSchema } from "../../runtime/events";

export const PROTOCOL = 1;

/** How often a runner asks for a turn, and how long after that it counts as connected. */
export const ASK_MS = 1000;
export const CONNECTED_MS = 10_000;
/** How often it posts during a turn, with or without news, and how long either side bears the other's silence. */
export const BEAT_MS = 500;
export const SILENCE_MS = 8000;

export const PIECE_BYTES = 192 * 2 ** 10;
export const MOST_CHARACTERS = { text: 20_000, message: 150_000 };
export const ENTRIES_PER_POST = 200;

const text = z.string().max(MOST_CHARACTERS.text);
const name = z.string().max(200);
const capabilities = z.array(capabilitySchema).max(capabilitySchema.options.length);
const count = z.int().min(0).max(10_000_000);
const request = z.object({ action: text, detail: text, needs: capabilitySchema.nullable() });

/** Of the provider that a runner runs. */
export const runnerStatusSchema = z.object({
  title: name,
  available: z.boolean(),
  reason: z.string().max(1000),
  capabilities,
  insistsOn: capabilities,
  canRunReadOnly: z.boolean(),
  canCancel: z.boolean(),
  model: runModelSchema.extend({ provider: name.min(1), hostname: z.string().max(300) }).nullable(),
});
export type RunnerStatus = z.infer<typeof runnerStatusSchema>;

export const askingSchema = z.object({
  protocol: z.literal(
    PROTOCOL,
    "this server speaks another; give the runner the server's version of RunLens",
  ),
  status: runnerStatusSchema,
  hasRoom: z.boolean(),
});
export type Asking = z.infer<typeof askingSchema>;

export const offerSchema = z.object({
  /** Of this attempt. */
  id: z.uuid(),
  runId: name,
  commit: z.string().regex(/^[0-9a-f]{40,64}$/),
  capabilities,
  message: z.string(),
  /** The workspace is the bundle, and then the patch. */
  bundleBytes: z.int().min(0),
  patchBytes: z.int().min(0),
});
export type Offer = z.infer<typeof offerSchema>;

const endingSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("finished"), message: z.string().max(MOST_CHARACTERS.message) }),
  z.object({ kind: z.literal("asks"), request }),
  z.object({
    kind: z.literal("failed"),
    code: z.string().regex(/^\w{1,64}$/),
    message: text,
    passing: z.boolean(),
  }),
]);
export type Ending = z.infer<typeof endingSchema>;

const entrySchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("step"), step: agentStepSchema.extend({ title: text, detail: text }) }),
  z.object({
    type: z.literal("spent"),
    tokens: z.object({
      inputTokens: count,
      cachedTokens: count,
      outputTokens: count,
      reasoningTokens: count,
      estimated: z.boolean(),
    }),
  }),
  z.object({ type: z.literal("request"), request }),
  /** A piece of all that now differs from the commit. */
  z.object({ type: z.literal("patch"), piece: z.base64(), isLast: z.boolean() }),
  z.object({ type: z.literal("end"), ending: endingSchema }),
]);
export type Entry = z.infer<typeof entrySchema>;

export const entriesSchema = z.array(entrySchema).max(ENTRIES_PER_POST);

/** Posts count from 1. One that is sent again gets the same answer, and has no second effect. */
export const postSchema = z.object({
  number: z.int().min(1).max(1e9),
  entries: entriesSchema,
});
export type Post = z.infer<typeof postSchema>;

export const answerSchema = z.object({
  /** One for each request in the post, in order. */
  verdicts: z.array(z.enum(["allow", "deny", "ask"])),
  /** The run was cancelled or is at a limit: end the agent, and send what it has done. */
  stop: z.boolean(),
});
export type Answer = z.infer<typeof answerSchema>;
