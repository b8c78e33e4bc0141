import { existsSync } from "node:fs";
import path from "node:path";
import { PROFILES, profileOfHost } from "../../models/profiles";
import { capabilitySchema } from "../../runtime/contract/coding";
import { onPath } from "../sandbox/installation";
import type { RuntimeStatus } from "./agent-runtime";
import type { ProgramSettings } from "./program-settings";

interface Traits {
  id: string;
  /** A sentence that says how to get the program. */
  install: string;
  canResume: boolean;
}

export async function programStatus(
  traits: Traits,
  settings: ProgramSettings | undefined,
): Promise<RuntimeStatus> {
  return {
    ...readiness(traits, settings),
    capabilities: capabilitySchema.options,
    // The sandbox can keep a program from writing and from the network, but not from starting others.
    insistsOn: ["run_commands"],
    canRunReadOnly: true,
    canCancel: true,
    canResume: traits.canResume,
    risk: "medium",
  };
}

function readiness(
  { id, install }: Traits,
  settings: ProgramSettings | undefined,
): Pick<RuntimeStatus, "available" | "reason" | "model"> {
  if (!settings) {
    const reason = `It is not configured. Add agents.${id} to the configuration file, as docs/agent-runtimes.md shows.`;
    return { available: false, reason, model: null };
  }
  const { command, baseUrl, apiKeyEnv, apiKey, prices } = settings;
  const { hostname } = new URL(baseUrl);
  const [name = ""] = command;
  const found = name.includes("/") ? existsSync(name) && name : onPath(name);
  const needsKey = PROFILES[profileOfHost(hostname)].hosts !== undefined;
  const lacks = [
    !found &&
      `The program ${path.basename(name)} was not found. ${install} Or give its path in agents.${id}.command.`,
    apiKeyEnv && !apiKey && `Set ${apiKeyEnv} in the environment, and restart RunLens.`,
    !apiKeyEnv &&
      needsKey &&
      `Set agents.${id}.apiKeyEnv to the name of the variable that holds the key for ${hostname}.`,
  ].filter(Boolean);
  return {
    available: lacks.length === 0,
    reason: lacks.join(" ") || `With ${settings.model} at ${hostname}.`,
    model: { provider: id, name: settings.model, hostname, ...(prices && { prices }) },
  };
}
