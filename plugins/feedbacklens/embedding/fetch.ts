import path from "node:path";
import envPaths from "env-paths";
import { cachedModel, type Places, type Watcher } from "./cache";
import { Unavailable } from "./download";
import type { EmbedderFiles } from "./embedder";
import { MODELS } from "./models";
import { nearestOn } from "./nearest";
import { startRuntime } from "./runtime";

const STALL_MS = 20_000;
const DOWNLOAD_MS = 5 * 60_000;

/** A variable that is blank counts as unset. */
const setting = (name: string) => process.env[name]?.trim() || undefined;

export const isTurnedOff = () => setting("RUNLENS_EMBEDDER")?.toLowerCase() === "off";

export function placesOf(): Places {
  return {
    cache: path.resolve(setting("RUNLENS_CACHE") ?? envPaths("runlens", { suffix: "" }).cache),
    endpoint: setting("HF_ENDPOINT") ?? "https://huggingface.co",
    models: setting("RUNLENS_MODELS"),
    stallMs: STALL_MS,
    deadline: Date.now() + DOWNLOAD_MS,
  };
}

/**
 * Fetches and converts the model on its first use. It rejects only when the signal aborts: any other
 * trouble gives its reason, as a sentence for the report.
 */
export async function ensureEmbedder(
  family: EmbedderFiles["family"],
  { signal = new AbortController().signal, progress = () => {} }: Partial<Watcher> = {},
): Promise<{ files: EmbedderFiles } | { unavailable: string }> {
  if (isTurnedOff()) return { unavailable: "The embedding model is turned off (RUNLENS_EMBEDDER)." };
  if (!(await runtimeWorks()))
    return {
      unavailable: `ONNX Runtime, which runs the embedding model, could not be loaded on this computer.`,
    };
  const model = MODELS[family];
  try {
    const folder = await cachedModel(model, placesOf(), { signal, progress });
    return { files: { name: model.name, family, folder } };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Unavailable) return { unavailable: error.message };
    const code = error instanceof Error && "code" in error ? ` (${error.code})` : "";
    return { unavailable: `The embedding model could not be stored in the cache folder${code}.` };
  }
}

export async function runtimeWorks(): Promise<boolean> {
  try {
    const runtime = startRuntime();
    await nearestOn(runtime).finally(runtime.close);
    return true;
  } catch {
    return false;
  }
}
