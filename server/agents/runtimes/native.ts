import { type ModelsConfig, runModelOf } from "../../config/models";
import { howToSetKey, lacksKey } from "../../models/endpoint";
import { capabilitySchema } from "../../runtime/events";
import type { AgentRuntime } from "./agent-runtime";

const NO_MODEL = "It needs a model. Set RUNLENS_MODEL, or defaultModel in the configuration file.";

/** RunLens's own loop, on the default model, with file and shell tools that run in the sandbox. */
export function native({ defaultModel, providers }: ModelsConfig): AgentRuntime {
  const endpoint = defaultModel && providers.get(defaultModel.provider);
  const model = endpoint ? runModelOf(defaultModel, endpoint) : null;
  const lack = !endpoint ? NO_MODEL : lacksKey(endpoint) && howToSetKey(endpoint);
  return {
    id: "native",
    title: "RunLens’s own loop",
    status: async () => ({
      available: !lack,
      reason: lack || `With ${model?.name} at ${model?.hostname}.`,
      capabilities: capabilitySchema.options,
      insistsOn: [],
      canRunReadOnly: true,
      canCancel: true,
      canResume: true,
      risk: "low",
      model,
    }),
  };
}
