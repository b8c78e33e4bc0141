import path from "node:path";
import envPaths from "env-paths";
import { z } from "zod";
import { SetupError } from "./setup-error";

const environmentSchema = z
  .object({
    RUNLENS_HOME: z.string().default(envPaths("runlens", { suffix: "" }).data),
    RUNLENS_TOKEN: z
      .string()
      .regex(/^[!-~]+$/, "must be printable ASCII with no spaces")
      .optional(),
    RUNLENS_MAX_UPLOAD_MB: z.coerce.number().positive().max(500).default(256),
    RUNLENS_MODEL: z.string().max(200).optional(),
    DATABASE_URL: z
      .string()
      .regex(/^postgres(ql)?:\/\//, "must begin with postgres://")
      .optional(),
  })
  .transform((env) => ({
    home: path.resolve(env.RUNLENS_HOME),
    token: env.RUNLENS_TOKEN,
    maxUploadBytes: Math.floor(env.RUNLENS_MAX_UPLOAD_MB * 2 ** 20),
    databaseUrl: env.DATABASE_URL,
    modelName: env.RUNLENS_MODEL,
  }));

const endpointSchema = z
  .object({
    OPENAI_BASE_URL: z
      .url({ protocol: /^https?$/, error: "must be an http or https URL", abort: true })
      .refine(
        (url) => !new URL(url).username && !new URL(url).password,
        "must not hold credentials: use OPENAI_API_KEY",
      )
      .optional(),
    OPENAI_API_KEY: z
      .string()
      .regex(/^[!-~]+$/, "must be printable ASCII with no spaces")
      .optional(),
  })
  .refine((env) => env.OPENAI_BASE_URL ?? env.OPENAI_API_KEY, {
    path: ["RUNLENS_MODEL"],
    error: "needs OPENAI_API_KEY, or OPENAI_BASE_URL for a server that takes no key",
  })
  .transform((env) => ({
    baseUrl: env.OPENAI_BASE_URL ?? "https://api.openai.com/v1",
    apiKey: env.OPENAI_API_KEY,
  }));

export type Config = ReturnType<typeof readConfig>;

/** A variable that is blank counts as unset. Without RUNLENS_MODEL, the OpenAI variables are not read. */
export function readConfig(env: Record<string, string | undefined>) {
  const set = Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]),
  );
  const { modelName, ...config } = parse(environmentSchema, set);
  return { ...config, model: modelName ? { name: modelName, ...parse(endpointSchema, set) } : null };
}

function parse<Output>(schema: z.ZodType<Output>, env: unknown): Output {
  const parsed = schema.safeParse(env);
  if (parsed.success) return parsed.data;
  throw new SetupError(
    parsed.error.issues.map(({ path, message }) => `${path.join()}: ${message}.`).join("\n"),
  );
}
