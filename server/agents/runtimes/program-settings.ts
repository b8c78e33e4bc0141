import { z } from "zod";
import { baseUrlSchema, variableNameSchema } from "../../config/parse";
import { pricesSchema } from "../../runtime/shapes";

export const argumentSchema = z.string().regex(/^[^\0]*$/, "must not hold a NUL");

/** A program and its first arguments. A relative path would name one of the repository's own files. */
export const commandSchema = z
  .array(argumentSchema)
  .refine(
    ([program = ""]) => /^(\/.+|[^/]+)$/.test(program),
    "must begin with a program's name, or its absolute path",
  );

const programSchema = z.strictObject({
  command: commandSchema,
  model: z.string().min(1).max(200),
  baseUrl: baseUrlSchema,
  apiKeyEnv: variableNameSchema.optional(),
  prices: pricesSchema.optional(),
  idleSeconds: z.number().positive().max(3600).optional(),
});

/** The fields of a program's section, with its usual command and endpoint as defaults. */
export function programFields(usual: { command: string[]; baseUrl: string }) {
  return {
    ...programSchema.shape,
    command: commandSchema.default(usual.command),
    baseUrl: baseUrlSchema.default(usual.baseUrl),
  };
}

/** A section, with the key that its `apiKeyEnv` names. */
export type WithKey<Section> = Section & { apiKey: string | undefined };

export type ProgramSettings = WithKey<z.infer<typeof programSchema>>;
