import type { ModelsConfig } from "../config/models";
import { lacksKey } from "../models/endpoint";

export function describeModels({ providers, defaultModel }: ModelsConfig): string {
  const endpoint = defaultModel && providers.get(defaultModel.provider);
  if (!endpoint)
    return providers.size > 0 ? "none unless a run names one" : "none, so your files stay on this machine";
  const fault = lacksKey(endpoint) ? `, but ${endpoint.keyVariable} is not set` : "";
  return `${defaultModel.name} at ${new URL(endpoint.baseUrl).host}${fault}`;
}
