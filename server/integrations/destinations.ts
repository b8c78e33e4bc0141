import { z } from "zod";
import { baseUrlSchema, type Environment, orEmpty, parseSettings, variableNameSchema } from "../config/parse";

/** The `destinations` section of the configuration file. */
export const destinationsSchema = orEmpty(
  z.record(
    z.string().regex(/^[\w.-]{1,64}$/, "must be named with letters, digits, . _ and -"),
    z.strictObject({
      webhookUrlEnv: variableNameSchema,
      description: z.string().trim().max(200).optional(),
    }),
  ),
);

/** A chat channel. Its `url` lets anyone post there, so it is never shown. */
export interface Destination {
  name: string;
  description: string | undefined;
  variable: string;
  /** Undefined if this process's environment lacks the variable. */
  url: string | undefined;
}

export function readDestinations(
  section: z.infer<typeof destinationsSchema>,
  env: Environment,
): Destination[] {
  return Object.entries(section).map(([name, { webhookUrlEnv: variable, description }]) => {
    const url = parseSettings(z.object({ [variable]: baseUrlSchema.optional() }), env)[variable];
    return { name, description, variable, url };
  });
}
