import { z } from "zod";
import {
  baseUrlSchema,
  type Environment,
  orEmpty,
  readVariable,
  variableNameSchema,
} from "../../config/parse";

/** The `traces` section of the configuration file. */
export const tracesSchema = z
  .strictObject({
    url: baseUrlSchema,
    headersEnv: orEmpty(
      z.record(z.string().regex(/^[\w-]{1,64}$/, "must be the name of an HTTP header"), variableNameSchema),
    ),
    content: z.boolean().default(false),
  })
  .nullish();

const headerValueSchema = z.string().regex(/^[ -~]+$/, "must be printable ASCII");

export interface TraceSettings {
  url: string;
  content: boolean;
  headers: Record<string, string>;
  /** The variables that this process's environment lacks. */
  missing: string[];
}

export function readTraces(
  section: z.infer<typeof tracesSchema>,
  env: Environment,
): TraceSettings | undefined {
  if (!section) return undefined;
  const settings: TraceSettings = { url: section.url, content: section.content, headers: {}, missing: [] };
  for (const [header, variable] of Object.entries(section.headersEnv)) {
    const value = readVariable(env, variable, headerValueSchema.optional());
    if (value) settings.headers[header] = value;
    else settings.missing.push(variable);
  }
  return settings;
}
