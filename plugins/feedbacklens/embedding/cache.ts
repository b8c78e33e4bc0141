import { existsSync } from "node:fs";
import { copyFile, mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tryLock } from "fs-native-extensions";
import type { ToolContext } from "@/server/runtime/contract";
import { CONVERSION, convert } from "./convert";
import { download, sha256Of, Unavailable } from "./download";
import { GRAPH_FILE, type Model, SOURCE_FILE, TOKENIZER_FILE, WEIGHTS_FILE } from "./models";

const CHECKSUMS_FILE = "SHA256SUMS";
const LOCK_RETRY_MS = 200;

export type Watcher = Pick<ToolContext<unknown>, "signal" | "progress">;

export interface Places {
  cache: string;
  endpoint: string;
  /** Holds a folder of published files for each model. With it, the network is not used. */
  models?: string;
  stallMs: number;
  deadline: number;
}

/** The folder of the model, converted and whole. It is made again if it is missing or damaged. */
export async function cachedModel(model: Model, places: Places, watcher: Watcher): Promise<string> {
  const { signal, progress } = watcher;
  const folder = folderOf(model, places);
  const home = path.dirname(folder);
  if (await isWhole(folder, signal)) return folder;

  await mkdir(home, { recursive: true });
  // The lock is the operating system's, so it goes with its process however that ends.
  const lock = await open(path.join(home, "lock"), "a");
  try {
    while (!tryLock(lock.fd)) {
      progress("Waiting for another run to fetch the embedding model");
      await sleep(LOCK_RETRY_MS, undefined, { signal });
    }
    if (await isWhole(folder, signal)) return folder;
    const downloads = path.join(home, "downloads");
    const source = places.models
      ? await checkedCopy(model, places.models, signal)
      : await downloaded(model, downloads, places, watcher);

    progress("Preparing the embedding model");
    const unfinished = path.join(home, "unfinished");
    await remove(unfinished);
    await mkdir(unfinished);
    await copyFile(path.join(source, TOKENIZER_FILE), path.join(unfinished, TOKENIZER_FILE));
    await convert(path.join(source, SOURCE_FILE), model.heads, unfinished);
    await writeFile(path.join(unfinished, CHECKSUMS_FILE), await checksumsOf(unfinished, signal));
    await remove(folder);
    await rename(unfinished, folder);
    await remove(downloads);
    return folder;
  } finally {
    await lock.close();
  }
}

export async function cacheStateOf(model: Model, places: Places, signal: AbortSignal) {
  const folder = folderOf(model, places);
  if (!existsSync(folder)) return "missing";
  return (await isWhole(folder, signal)) ? "whole" : "damaged";
}

function folderOf({ name, revision }: Model, { cache }: Places): string {
  return path.join(cache, "models", `${path.basename(name)}-${revision.slice(0, 8)}`, `onnx-${CONVERSION}`);
}

async function downloaded(model: Model, folder: string, places: Places, { signal, progress }: Watcher) {
  const { endpoint, stallMs, deadline } = places;
  await mkdir(folder, { recursive: true });
  const total = Object.values(model.files).reduce((sum, { bytes }) => sum + bytes, 0);
  const doing = `Downloading the embedding model, once (${Math.ceil(total / 1e6)} MB)`;
  progress(doing, 0);
  let before = 0;
  for (const [name, { bytes, sha256 }] of Object.entries(model.files)) {
    const file = path.join(folder, name);
    const url = `${endpoint.replace(/\/$/, "")}/${model.name}/resolve/${model.revision}/${name}`;
    const onProgress = (have: number) => progress(doing, (before + have) / total);
    await download({ url, file, bytes, stallMs, deadline, signal, onProgress });
    if ((await sha256Of(file, signal)) !== sha256) {
      await remove(file);
      throw new Unavailable("The downloaded embedding model did not match its checksum.");
    }
    before += bytes;
  }
  return folder;
}

export async function checkedCopy(model: Model, models: string, signal: AbortSignal): Promise<string> {
  const name = path.basename(model.name);
  for (const [file, { sha256 }] of Object.entries(model.files)) {
    const found = await sha256Of(path.join(models, name, file), signal).catch(() => {
      throw new Unavailable(`The folder RUNLENS_MODELS has no readable ${name}/${file}.`);
    });
    if (found !== sha256)
      throw new Unavailable(
        `The file ${name}/${file} in RUNLENS_MODELS is not that of revision ${model.revision}.`,
      );
  }
  return path.join(models, name);
}

async function checksumsOf(folder: string, signal: AbortSignal): Promise<string> {
  const lines = [TOKENIZER_FILE, GRAPH_FILE, WEIGHTS_FILE].map(
    async (name) => `${await sha256Of(path.join(folder, name), signal)}  ${name}\n`,
  );
  return (await Promise.all(lines)).join("");
}

async function isWhole(folder: string, signal: AbortSignal): Promise<boolean> {
  try {
    return (
      (await readFile(path.join(folder, CHECKSUMS_FILE), "utf8")) === (await checksumsOf(folder, signal))
    );
  } catch {
    signal.throwIfAborted();
    return false;
  }
}

function remove(file: string): Promise<void> {
  return rm(file, { recursive: true, force: true });
}
