import type { ToolContext } from "../contract";
import type { Journal } from "../journal";

const QUIET_MS = 2000;

/** Journals a call's progress at most every two seconds, so a quick call adds none and a long one little. */
export function progressOf(
  journal: Journal,
  key: string,
  signal: AbortSignal,
): ToolContext<unknown>["progress"] {
  let latest: { doing: string; done: number | null } | undefined;
  const flush = () => {
    // A commit that fails also fails the next, which the loop waits for.
    if (latest) journal.record({ type: "tool.progress", data: { key, ...latest } }, signal).catch(() => {});
    latest = undefined;
  };
  return (doing, done) => {
    if (!latest) setTimeout(flush, QUIET_MS).unref();
    latest = { doing, done: done !== undefined && Number.isFinite(done) ? Number(done.toFixed(3)) : null };
  };
}
