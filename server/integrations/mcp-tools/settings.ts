import { z } from "zod";
import {
  baseUrlSchema,
  type Environment,
  orEmpty,
  readVariable,
  secretSchema,
  variableNameSchema,
} from "../../config/parse";

const toolNames = z.array(z.string().min(1));

const serverSchema = z
  .strictObject({
    command: z
      .tuple([z.string().min(1)], z.string(), "must be a list: the program, then its arguments")
      .optional(),
    env: z.array(variableNameSchema).default([]),
    url: baseUrlSchema.optional(),
    tokenEnv: variableNameSchema.optional(),
    tools: toolNames.optional(),
    readOnly: toolNames.default([]),
    timeoutSeconds: z.number().positive().max(3600).default(60),
  })
  .transform(({ command, env, url, tokenEnv, ...rest }, context) => {
    if (command && !url && !tokenEnv) return { ...rest, via: { command }, variables: env };
    if (url && !command && env.length === 0)
      return { ...rest, via: { url, tokenEnv }, variables: tokenEnv ? [tokenEnv] : [] };
    context.addIssue("needs either a command, which may have env, or a url, which may have tokenEnv");
    return z.NEVER;
  });

/** The `mcpServers` section of the configuration file. With no _ in a name, SERVER__TOOL reads only one way. */
export const mcpServersSchema = orEmpty(
  z.record(
    z.string().regex(/^[a-z][a-z0-9-]{0,23}$/, "must be named with up to 24 small letters, digits and -"),
    serverSchema,
  ),
);

export type McpServerSettings = z.infer<typeof serverSchema> & {
  name: string;
  /** The values of those of its `variables` that this process has. */
  secrets: Record<string, string>;
};

export function readMcpServers(
  section: z.infer<typeof mcpServersSchema>,
  env: Environment,
): McpServerSettings[] {
  return Object.entries(section).map(([name, server]) => {
    const schema = ("url" in server.via ? secretSchema : z.string()).optional();
    const secrets = server.variables.flatMap((variable) => {
      const value = readVariable(env, variable, schema);
      return value ? [[variable, value] as const] : [];
    });
    return { ...server, name, secrets: Object.fromEntries(secrets) };
  });
}
