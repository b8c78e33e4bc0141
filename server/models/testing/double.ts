import { onTestFinished } from "vitest";
import { configOf } from "../../config/testing/config-of";
import { memoryRun } from "../../runtime/testing/memory-runtime";
import { notePlugin, SOURCE } from "../../runtime/testing/note-plugin";
import { openAiCompatible } from "../openai-compatible";
import { startScriptedModel } from "./scripted-model";

export const KEY = "sk-very-secret";
export const TOOL = { name: "look", description: "Looks.", parameters: { type: "object", properties: {} } };
export const SCHEMA = { type: "object", properties: { word: { type: "string" } }, required: ["word"] };

export const refusal = (status, error, headers = {}) => ({ status, body: { error }, headers });

/**
 * The provider `p` of a configuration file with this profile, pointed at a scripted server on loopback.
 * `path` follows the server's origin, and `model` holds the settings of its model `m`.
 */
export async function double(
  profile: string,
  script,
  { path = "/v1", model = {}, env = { P_KEY: KEY }, ...fields }: any = {},
) {
  const server = await startScriptedModel(script);
  onTestFinished(server.stop);
  const baseUrl = new URL(server.baseUrl).origin + path;
  const file = {
    providers: { p: { profile, apiKeyEnv: "P_KEY", models: { m: model }, ...fields, baseUrl } },
  };
  const connect = () => openAiCompatible(configOf(file, env).models.providers.get("p"));
  const provider = connect();
  return {
    ...server,
    /** Resolves with the reply or the error. */
    ask: (request = {}, signal = new AbortController().signal): Promise<any> =>
      provider
        .complete({ model: "m", messages: [{ role: "user", text: "Hello" }], tools: [], ...request }, signal)
        .catch((error) => error),
    /** A run of the note plugin on the real runtime, not yet advanced. */
    run({ overrides = {}, ...request }: any = {}) {
      const { plugin, ran } = notePlugin(overrides);
      const model = { provider: "default", name: "m", hostname: provider.hostname };
      const run = memoryRun({ plugin, source: SOURCE, provider, model, goal: "Note a word", ...request });
      return {
        ...run,
        ran,
        error: () => run.events.at(-1).data.error,
        /** As a new process would have it: only the journal is left. */
        restart: () => run.runtime.providers.set("default", connect()),
      };
    },
  };
}

/** Refuses each request for which `refuse` gives a refusal, as a real endpoint would, and else plays `replies`. */
export function strictly(refuse, replies) {
  const remaining = [...replies];
  return Array(20).fill((request) => {
    const reply = refuse(request) || remaining.shift();
    return typeof reply === "function" ? reply(request) : reply;
  });
}
