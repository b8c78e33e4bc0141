import type { ModelSettings } from "../config/model-sections";
import { PROFILES, type Profile, type ProfileName } from "./profiles";

export interface Endpoint {
  baseUrl: string;
  apiKey: string | undefined;
  profile: ProfileName;
  api: Profile["api"];
  /** How long it may send nothing. */
  idleSeconds?: number;
  /** How many requests all the workers together may have in flight. */
  maxConcurrent?: number;
  models: ReadonlyMap<string, ModelSettings>;
  /** The variable that holds the key, if it takes one. */
  keyVariable: string | undefined;
  /** Its section of the configuration file. Null for the provider that variables define. */
  section: string | null;
}

/** People paste a bare host or a whole request's address as often as the API's root. */
export function apiRootOf({ baseUrl, profile }: Endpoint): { root: string; query: Record<string, string> } {
  const { origin, pathname, searchParams } = new URL(baseUrl);
  const usual = PROFILES[profile];
  const usualPath = usual.baseUrl ? new URL(usual.baseUrl).pathname : (usual.path ?? "");
  const path = pathname.replace(/(\/chat\/completions|\/responses)?\/?$/, "") || usualPath;
  return { root: origin + path, query: Object.fromEntries(searchParams) };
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
    idleSeconds: section ? inFile("idleSeconds") : "the provider's idleSeconds in a configuration file",
    contextTokens: ofModel("contextTokens"),
    maxOutputTokens: ofModel("maxOutputTokens"),
    reasoningEffort: ofModel("reasoningEffort"),
  };
}
