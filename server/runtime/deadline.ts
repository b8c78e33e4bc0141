import { setMaxListeners } from "node:events";

/**
 * Runs `work` with a signal that follows `parent`, and aborts with `reason` once `ms` have passed. It also
 * aborts when `work` ends, to stop whatever that left going.
 */
export async function withDeadline<Result>(
  { parent, ms, reason }: { parent: AbortSignal; ms: number; reason: Error },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  // Each concurrent task and request of a tool listens to it.
  setMaxListeners(0, controller.signal);
  const follow = () => controller.abort(parent.reason);
  if (parent.aborted) follow();
  else if (ms <= 0) controller.abort(reason);
  parent.addEventListener("abort", follow);
  const timer = setTimeout(() => controller.abort(reason), Math.max(ms, 0));
  try {
    return await work(controller.signal);
  } finally {
    controller.abort();
    clearTimeout(timer);
    parent.removeEventListener("abort", follow);
  }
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
