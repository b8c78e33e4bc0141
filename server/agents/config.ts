import { z } from "zod";
import { type Environment, orEmpty, readVariable, secretSchema } from "../config/parse";
import { acpSchema } from "./runtimes/acp-settings";
import { agentscopeSchema } from "./runtimes/agentscope-settings";
import { codexSchema } from "./runtimes/codex-settings";
import { dshSchema } from "./runtimes/dsh-settings";
import type { WithKey } from "./runtimes/program-settings";

/** One line for each outside provider. One that has no section is not available. */
export const agentsSchema = orEmpty(
  z.strictObject({
    codex: orEmpty(codexSchema).optional(),
    acp: orEmpty(acpSchema).optional(),
    dsh: orEmpty(dshSchema).optional(),
    agentscope: orEmpty(agentscopeSchema).optional(),
  }),
);

type Sections = z.infer<typeof agentsSchema>;
export type AgentsConfig = { [Id in keyof Sections]: WithKey<NonNullable<Sections[Id]>> };

/** No key is read unless a section names it. */
export function readAgents(sections: Sections, env: Environment): AgentsConfig {
  const keyIn = (name: string) => readVariable(env, name, secretSchema.optional());
  return Object.fromEntries(
    Object.entries(sections).map(([id, section]) => [
      id,
      { ...section, apiKey: section.apiKeyEnv && keyIn(section.apiKeyEnv) },
    ]),
  );
}
