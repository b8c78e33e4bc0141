import { z } from "zod";
import { SetupError } from "../setup-error";

export type Environment = Record<string, string | undefined>;

/** What can go into an HTTP header. */
export const secretSchema = z.string().regex(/^[!-~]+$/, "must be printable ASCII with no spaces");

/** Capitals only, which also catches a key that was pasted in the name's place. */
export const variableNameSchema = z
  .string()
  .regex(
    /^[A-Z_][A-Z0-9_]{0,63}$/,
    "must be the name of an environment variable, in capitals, not its value",
  );

export const baseUrlSchema = z
  .url({ protocol: /^https?$/, error: "must be an http or https URL", abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, "must not hold credentials");

/** An empty YAML section reads as null. */
export function orEmpty<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => value ?? {}, schema);
}

/** Each line of the error names the file, if there is one, and the field. None quotes a value. */
export function parseSettings<Output>(schema: z.ZodType<Output>, value: unknown, file?: string): Output {
  const parsed = schema.safeParse(value, {
    error: ({ input }) => (input === undefined ? "is required" : undefined),
  });
  if (parsed.success) return parsed.data;
  const lines = parsed.error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => lineOf(file, [...issue.path, key], unknownField(key)))
      : lineOf(file, issue.path, ((issue.code === "invalid_key" && issue.issues[0]) || issue).message),
  );
  throw new SetupError(lines.join("\n"));
}

function unknownField(name: string): string {
  return /(key|token|secret)$/i.test(name)
    ? "is not a setting. Secrets stay in the environment, and this file names their variables"
    : "is not a setting";
}

function lineOf(file: string | undefined, field: PropertyKey[], message: string): string {
  return `${[file, field.map(String).join("."), message].filter(Boolean).join(": ")}.`;
}
