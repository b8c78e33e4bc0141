import { setMaxListeners } from "node:events";
import type { PauseClock } from "./ports";

// Making one for each call, with its stack, would cost more than the rest of this file.
const ENDED = new DOMException("This operation was aborted", "AbortError");

/**
 * Runs `work` with a signal that follows `parent`, and aborts with `reason()` once `ms` have passed. It also
 * aborts when `work` ends, to stop whatever that left going.
 */
export async function withDeadline<Result>(
  { parent, ms, reason }: { parent: AbortSignal; ms: number; reason(): Error },
  work: (signal: AbortSignal, pauseClock: PauseClock) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  // Each of a tool's concurrent tasks listens to it.
  setMaxListeners(0, controller.signal);
  const follow = () => controller.abort(parent.reason);
  if (parent.aborted) follow();
  parent.addEventListener("abort", follow);
  const clock = countdown(ms, () => controller.abort(reason()));
  try {
    return await work(controller.signal, clock);
  } finally {
    clock();
    controller.abort(ENDED);
    parent.removeEventListener("abort", follow);
  }
}

/** It runs only while no pause is open. */
function countdown(ms: number, onZero: () => void): PauseClock {
  let [left, since, pauses] = [ms, 0, 1];
  let timer: NodeJS.Timeout | undefined;
  const resume = () => {
    pauses -= 1;
    if (pauses > 0) return;
    since = performance.now();
    if (left <= 0) onZero();
    else timer = setTimeout(onZero, left);
  };
  resume();
  return () => {
    if (pauses === 0) left -= performance.now() - since;
    pauses += 1;
    clearTimeout(timer);
    return resume;
  };
}

/** Settles with `work`, or rejects as soon as the signal aborts, even if plugin code ignores it. */
export function untilAborted<Result>(
  signal: AbortSignal,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    Promise.resolve()
      .then(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}
