import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { open, truncate } from "node:fs/promises";

/** Its message says, in words fit for a report, why there is no embedder. It names no path or address. */
export class Unavailable extends Error {}

interface Download {
  url: string;
  file: string;
  bytes: number;
  /** How long the server may send nothing. */
  stallMs: number;
  /** When to give up, as from `Date.now()`, so that a slow line cannot use up the run's time. */
  deadline: number;
  signal: AbortSignal;
  onProgress(bytes: number): void;
}

/** Carries on from whatever an earlier try left in the file. The caller checks the result's hash. */
export async function download(job: Download): Promise<void> {
  const { url, file, bytes, stallMs, deadline, signal, onProgress } = job;
  const target = await open(file, "a");
  const stop = new AbortController();
  const stall = setTimeout(
    () => stop.abort(new Unavailable("The embedding model's download stalled.")),
    stallMs,
  );
  const failing = (reason: string) => () => {
    throw stop.signal.reason ?? new Unavailable(reason);
  };
  signal.addEventListener("abort", () => stop.abort(signal.reason), { signal: stop.signal });
  try {
    signal.throwIfAborted();
    let have = (await target.stat()).size;
    if (have >= bytes) return;
    const response = await fetch(url, {
      headers: have > 0 ? { range: `bytes=${have}-` } : {},
      signal: stop.signal,
    }).catch(failing("The embedding model could not be downloaded, as its server could not be reached."));
    if (!response.ok || !response.body)
      throw new Unavailable(`The embedding model's download was refused (HTTP ${response.status}).`);
    if (response.status !== 206) {
      await truncate(file);
      have = 0;
    }
    const reader = response.body.getReader();
    while (have < bytes) {
      if (Date.now() > deadline)
        throw new Unavailable(
          "The embedding model's download was too slow. The next run carries on with it.",
        );
      stall.refresh();
      const { done, value } = await reader.read().catch(failing("The embedding model's download broke off."));
      if (done) break;
      await target.appendFile(value);
      have += value.length;
      onProgress(Math.min(have, bytes));
    }
  } finally {
    clearTimeout(stall);
    stop.abort();
    await target.close();
  }
}

export async function sha256Of(file: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file, { highWaterMark: 2 ** 20, signal })) hash.update(chunk);
  return hash.digest("hex");
}
