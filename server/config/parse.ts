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

export const entryNameSchema = z
  .string()
  .regex(/^[\w.-]{1,64}$/, "must be named with letters, digits, . _ and -");

export const baseUrlSchema = z
  .url({ protocol: /^https?$/, error: "must be an http or https URL", abort: true })
  .refine((url) => !new URL(url).username && !new URL(url).password, "must not hold credentials");

/** An empty YAML section reads as null. */
export function orEmpty<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => value ?? {}, schema);
}

/** Each line is a problem of its own. */
export class BadSettings extends SetupError {}

/** Each line of the error names the file, if there is one, and the field. None quotes a value. */
export function parseSettings<Output>(schema: z.ZodType<Output>, value: unknown, file?: string): Output {
  const parsed = schema.safeParse(value, { error: inPlainWords });
  if (parsed.success) return parsed.data;
  const lines = parsed.error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => lineOf(file, [...issue.path, key], unknownField(key)))
      : lineOf(file, issue.path, ((issue.code === "invalid_key" && issue.issues[0]) || issue).message),
  );
  throw new BadSettings(lines.join("\n"));
}

/** A variable that the file names. An error names it too, and never quotes its value. */
export function readVariable<Output>(env: Environment, name: string, schema: z.ZodType<Output>): Output {
  return parseSettings(z.object({ [name]: schema }), env)[name] as Output;
}

const KINDS: Record<string, string> = {
  number: "a number, with no unit",
  int: "a whole number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "a section of `name: value` lines",
  record: "a section of `name: value` lines",
};

/** For a rule that has no words of its own. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is required";
  const unit = issue.origin === "string" ? " characters long" : "";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}`;
    case "too_small":
      if (issue.origin === "string" && issue.minimum === 1) return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${unit}`;
    case "too_big":
      return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unit}`;
    default:
      return undefined;
  }
}

function unknownField(name: string): string {
  return /(key|token|secret)$/i.test(name)
    ? "is not a setting. Secrets stay in the environment, and this file names their variables"
    : "is not a setting";
}

function lineOf(file: string | undefined, field: PropertyKey[], message: string): string {
  return `${[file, field.map(String).join("."), message].filter(Boolean).join(": ")}.`;
}
