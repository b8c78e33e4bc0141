import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import envPaths from "env-paths";
import type { EmbedderFiles } from "./embedder";

const NAME = "Xenova/all-MiniLM-L6-v2";
const REVISION = "751bff37182d3f1213fa05d7196b954e230abad9";

export async function ensureEmbedder(
  family: EmbedderFiles["family"],
  { signal }: { signal?: AbortSignal; progress?: import("@/server/runtime/contract").ToolContext["progress"] } = {},
): Promise<{ files: EmbedderFiles } | { unavailable: string }> {
  if (process.env.RUNLENS_EMBEDDER === "off") return { unavailable: "it is turned off" };
  if (family !== "english") return { unavailable: "there is no model for this language" };
  const folder = path.join(envPaths("runlens", { suffix: "" }).cache, REVISION);
  await mkdir(folder, { recursive: true });
  for (const file of ["tokenizer.json", "onnx/model_quantized.onnx"]) {
    const target = path.join(folder, path.basename(file));
    if (existsSync(target)) continue;
    const response = await fetch(`https://huggingface.co/${NAME}/resolve/${REVISION}/${file}`, { signal });
    if (!response.ok) return { unavailable: `the download was refused (HTTP ${response.status})` };
    await writeFile(`${target}.${process.pid}`, new Uint8Array(await response.arrayBuffer()));
    await rename(`${target}.${process.pid}`, target);
  }
  return { files: { name: NAME, family, folder } };
}
