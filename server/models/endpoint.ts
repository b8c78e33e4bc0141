import type { ModelSettings } from "../config/model-sections";
import type { Profile, ProfileName } from "./profiles";

export interface Endpoint {
  baseUrl: string;
  apiKey: string | undefined;
  profile: ProfileName;
  api: Profile["api"];
  /** How long it may send nothing. */
  idleSeconds?: number;
  models: ReadonlyMap<string, ModelSettings>;
  /** The variable that holds the key, if it takes one. */
  keyVariable: string | undefined;
  /** Its section of the configuration file. Null for the provider that variables define. */
  section: string | null;
}

export function lacksKey({ keyVariable, apiKey }: Endpoint): boolean {
  return keyVariable !== undefined && apiKey === undefined;
}

export function howToSetKey({ keyVariable }: Endpoint): string {
  return `Set ${keyVariable} in the environment, and restart RunLens.`;
}

/** What a message calls each setting, so that it names the one to change. */
export function settingNames({ section, keyVariable }: Endpoint, model: string) {
  const inFile = (field: string) => `${section}.${field} in the configuration file`;
  const ofModel = (field: string) =>
    section ? inFile(`models.${model}.${field}`) : `the model's ${field} in a configuration file`;
  return {
    baseUrl: section ? inFile("baseUrl") : "OPENAI_BASE_URL",
    model: section ? inFile("models") : "RUNLENS_MODEL",
    key: keyVariable ?? (section ? inFile("apiKeyEnv") : "OPENAI_API_KEY"),
    api: section ? inFile("api") : "the provider's api in a configuration file",
    profile: section ? inFile("profile") : "the provider's profile in a configuration file",
    contextTokens: ofModel("contextTokens"),
    maxOutputTokens: ofModel("maxOutputTokens"),
    reasoningEffort: ofModel("reasoningEffort"),
  };
}
