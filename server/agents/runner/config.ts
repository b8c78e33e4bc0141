import { z } from "zod";
import {
  type Environment,
  entryNameSchema,
  orEmpty,
  readVariable,
  secretSchema,
  variableNameSchema,
} from "../../config/parse";
import { SetupError } from "../../setup-error";

/** The `runners` section of the server's configuration file. */
export const runnersSchema = orEmpty(
  z.record(entryNameSchema, z.strictObject({ tokenEnv: variableNameSchema })),
);

/** Nothing limits guesses at it. */
export const runnerTokenSchema = secretSchema.min(32);

export interface RunnerSettings {
  name: string;
  variable: string;
  /** Undefined if this process's environment lacks the variable, as a worker's may. */
  token: string | undefined;
}

export function readRunners(section: z.infer<typeof runnersSchema>, env: Environment): RunnerSettings[] {
  const holders = new Map([[env.RUNLENS_TOKEN, "the owner"]]);
  return Object.entries(section).map(([name, { tokenEnv: variable }]) => {
    const token = readVariable(env, variable, runnerTokenSchema.optional());
    if (token && holders.has(token))
      throw new SetupError(
        `${variable}: the runner "${name}" needs its own token, not that of ${holders.get(token)}.`,
      );
    holders.set(token, `"${name}"`);
    return { name, variable, token };
  });
}
