import { onTestFinished } from "vitest";
import { openAiCompatible } from "../../models/openai-compatible";
import { startScriptedModel } from "../../models/testing/scripted-model";
import { memoryRun } from "./memory-runtime";
import { COUNT, notePlugin, SOURCE, writeNote } from "./note-plugin";

export const DONE = { text: "Done." };
export const FINISH = [{ calls: [COUNT, writeNote()] }, DONE];
export const echo = (text = "again") => ({ calls: [["echo", { text }]] });
export const many = (reply) => Array(20).fill(reply);

/** A run of the note plugin on a scripted model, advanced as far as it goes. `model` adds to the model's settings. */
export async function play(script, { overrides = {}, model: settings = {}, ...request }: any = {}) {
  const server = await startScriptedModel(script);
  onTestFinished(server.stop);
  const { plugin, ran } = notePlugin(overrides);
  const provider = openAiCompatible({ baseUrl: server.baseUrl, apiKey: "key" });
  const model = { provider: "default", name: "scripted", hostname: provider.hostname, ...settings };
  const run = memoryRun({ plugin, source: SOURCE, provider, model, goal: "Note a word", ...request });
  await run.advance();
  const { status, metrics } = run.state();
  return {
    run,
    ran,
    status,
    metrics,
    requests: server.requests,
    lastMessageOf: (turn) => server.requests[turn - 1].messages.at(-1),
    error: run.events.at(-1).data.error,
    /** Resumes the run, advances it, and gives its state. */
    async goOn(how = {}) {
      run.resume(how);
      await run.advance();
      return run.state();
    },
  };
}
