import { z } from "zod";
import type { Endpoint } from "../models/endpoint";
import { PROFILE_NAMES, PROFILES, profileOfHost } from "../models/profiles";
import type { ModelRef, RunModel } from "../runtime/events";
import { SetupError } from "../setup-error";
import type { ConfigFile } from "./file";
import type { DailyBudget, ProviderSection } from "./model-sections";
import { baseUrlSchema, type Environment, parseSettings, readVariable, secretSchema } from "./parse";

const FROM_VARIABLES = "default";

export interface ModelsConfig {
  file: { path: string; exists: boolean };
  providers: ReadonlyMap<string, Endpoint>;
  defaultModel: ModelRef | null;
  cheapModel: ModelRef | null;
  currency: string;
  dailyBudget: DailyBudget | null;
}

const variablesSchema = z
  .object({
    RUNLENS_MODEL: z.string().max(200),
    RUNLENS_MODEL_MAX_CONCURRENT: z.coerce.number().int().positive().optional(),
    OPENAI_BASE_URL: baseUrlSchema.optional(),
    OPENAI_API_KEY: secretSchema.optional(),
  })
  .refine((env) => env.OPENAI_BASE_URL ?? env.OPENAI_API_KEY, {
    path: ["RUNLENS_MODEL"],
    error: "needs OPENAI_API_KEY, or OPENAI_BASE_URL for a server that takes no key",
  });

/** The file's providers, and the one that variables define. No key is read unless one of them names it. */
export function readModels(file: ConfigFile, env: Environment): ModelsConfig {
  const fault = (field: string, message: string) => new SetupError(`${file.path}: ${field}: ${message}.`);
  const providers = new Map<string, Endpoint>();
  for (const [name, section] of Object.entries(file.providers)) {
    const endpoint = endpointOf(section, env, name);
    if (typeof endpoint === "string") throw fault(`providers.${name}`, endpoint);
    providers.set(name, endpoint);
  }
  const listed = [...providers].flatMap(([provider, { models }]) =>
    [...models].map(([name, { prices }]) => ({ path: `${provider}/${name}`, prices })),
  );
  for (const field of ["defaultModel", "cheapModel"] as const) {
    const model = file[field];
    if (!model || providers.get(model.provider)?.models.has(model.name)) continue;
    const choices = listed.map(({ path }) => path).join(", ") || "none is listed";
    throw fault(field, `must be one of the providers' models (${choices})`);
  }

  const { dailyBudget = null, currency } = file;
  let { defaultModel = null, cheapModel = null } = file;
  if (env.RUNLENS_MODEL) {
    if (providers.has(FROM_VARIABLES))
      throw fault(`providers.${FROM_VARIABLES}`, "RUNLENS_MODEL defines this one. Rename it, or unset that");
    providers.set(FROM_VARIABLES, endpointOfVariables(env));
    // Whoever swaps in another model, perhaps a local one, does not expect text to go to the file's cheap one.
    if (defaultModel) cheapModel = null;
    defaultModel = { provider: FROM_VARIABLES, name: env.RUNLENS_MODEL };
    listed.push({ path: "the model that RUNLENS_MODEL names", prices: undefined });
  }
  const unpriced = listed.find(({ prices }) => !prices);
  if (dailyBudget?.cost && unpriced)
    throw fault(
      "dailyBudget.cost",
      `needs every model's prices (0 if it is free), and ${unpriced.path} has none`,
    );
  if (dailyBudget?.whenSpent === "cheapModel" && !file.cheapModel)
    throw fault("dailyBudget.whenSpent", "needs a cheapModel");
  const { path, exists } = file;
  return { file: { path, exists }, providers, defaultModel, cheapModel, currency, dailyBudget };
}

export function runModelOf({ provider, name }: ModelRef, { baseUrl, models }: Endpoint): RunModel {
  const { prices, contextTokens, maxOutputTokens } = models.get(name) ?? {};
  return { provider, name, hostname: new URL(baseUrl).hostname, prices, contextTokens, maxOutputTokens };
}

/** Or what the section lacks. */
function endpointOf(section: ProviderSection, env: Environment, name: string): Endpoint | string {
  const { apiKeyEnv: keyVariable, idleSeconds, maxConcurrent } = section;
  const profile =
    section.profile ??
    (section.baseUrl
      ? profileOfHost(new URL(section.baseUrl).hostname)
      : PROFILE_NAMES.find((each) => each === name));
  if (!profile) return "needs a profile or a baseUrl";
  const { hosts, api, contextTokens, baseUrl: usualUrl } = PROFILES[profile];
  const baseUrl = section.baseUrl ?? usualUrl;
  if (!baseUrl) return "needs a baseUrl";
  if (!keyVariable && hosts?.test(new URL(baseUrl).hostname))
    return "needs apiKeyEnv, the name of the environment variable that holds its key";
  return {
    baseUrl,
    profile,
    api: section.api ?? api,
    apiKey: keyVariable && readVariable(env, keyVariable, secretSchema.optional()),
    keyVariable,
    idleSeconds,
    maxConcurrent,
    models: new Map(Object.entries(section.models).map(([model, its]) => [model, { contextTokens, ...its }])),
    section: `providers.${name}`,
  };
}

function endpointOfVariables(env: Environment): Endpoint {
  const variables = parseSettings(variablesSchema, env);
  const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseUrl = "https://api.openai.com/v1" } = variables;
  const profile = profileOfHost(new URL(baseUrl).hostname);
  return {
    baseUrl,
    profile,
    api: PROFILES[profile].api,
    apiKey,
    keyVariable: apiKey || PROFILES[profile].hosts ? "OPENAI_API_KEY" : undefined,
    maxConcurrent: variables.RUNLENS_MODEL_MAX_CONCURRENT,
    models: new Map([[variables.RUNLENS_MODEL, {}]]),
    section: null,
  };
}
