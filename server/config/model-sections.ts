import { z } from "zod";
import { PROFILE_NAMES } from "../models/profiles";
import { pricesSchema } from "../runtime/events";
import { baseUrlSchema, entryNameSchema, orEmpty, variableNameSchema } from "./parse";

const modelSchema = z.strictObject({
  prices: pricesSchema.optional(),
  contextTokens: z.int().min(1000).optional(),
  maxOutputTokens: z.int().min(16).optional(),
  reasoningEffort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).optional(),
});
export type ModelSettings = z.infer<typeof modelSchema>;

const providerSchema = z.strictObject({
  profile: z.enum(PROFILE_NAMES).optional(),
  baseUrl: baseUrlSchema.optional(),
  api: z.enum(["chat", "responses"]).optional(),
  apiKeyEnv: variableNameSchema.optional(),
  idleSeconds: z.number().positive().max(3600).optional(),
  maxConcurrent: z.int().positive().optional(),
  models: z
    .record(z.string().min(1).max(200), orEmpty(modelSchema), {
      error: ({ code }) => (code === "invalid_type" ? "must have a line `NAME:` for each model" : undefined),
    })
    .refine((models) => Object.keys(models).length > 0, "must name a model"),
});
export type ProviderSection = z.infer<typeof providerSchema>;

/** A model's own name may hold slashes too. */
const modelPathSchema = z
  .string()
  .regex(/^[^/]+\/./, "must be PROVIDER/MODEL")
  .transform((text) => ({
    provider: text.slice(0, text.indexOf("/")),
    name: text.slice(text.indexOf("/") + 1),
  }));

const budgetSchema = z
  .strictObject({
    cost: z.number().positive().optional(),
    tokens: z.int().positive().optional(),
    warnAt: z.number().positive().max(1, "must be a share, such as 0.8").default(0.8),
    whenSpent: z.enum(["cheapModel", "workflow"]).optional(),
  })
  .refine(({ cost, tokens }) => cost ?? tokens, "needs cost or tokens");
export type DailyBudget = z.infer<typeof budgetSchema>;

export const modelSections = {
  providers: orEmpty(z.record(entryNameSchema, providerSchema)),
  defaultModel: modelPathSchema.optional(),
  cheapModel: modelPathSchema.optional(),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, "must be a code such as USD")
    .default("USD"),
  dailyBudget: budgetSchema.optional(),
};
