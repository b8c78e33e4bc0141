import { afterEach, expect, it, vi } from "vitest";
import { withDeadline } from "./deadline";

afterEach(() => vi.useRealTimers());

it("counts only the time when no pause is open", async () => {
  vi.useFakeTimers();
  const reason = new Error("Late");
  await withDeadline(
    { parent: new AbortController().signal, ms: 100, reason: () => reason },
    async (signal, pause) => {
      vi.advanceTimersByTime(60);
      for (const resume of [pause(), pause()]) {
        vi.advanceTimersByTime(1000);
        resume();
      }
      vi.advanceTimersByTime(39);
      expect(signal.aborted).toBe(false);
      vi.advanceTimersByTime(1);
      expect(signal.reason).toBe(reason);
    },
  );
});
