import { afterAll, expect, it, vi } from "vitest";
import { plugins } from "@/plugins";
import { defineTask } from "../runtime/contract";
import { headingFaults } from "../runtime/headings";
import { createThreadPool } from "./pool";

const pool = createThreadPool(plugins);
afterAll(pool.close);

it("ends tasks that are aborted, and runs one that was waiting behind them, off its clock", async () => {
  const stop = new AbortController();
  const slow = { text: "a\n===\n".repeat(1e6), required: [] };
  const aborted = Promise.allSettled(
    [1, 2, 3, 4].map(() => pool.computeFor()(stop.signal)(headingFaults, slow)),
  );
  const resume = vi.fn();
  const waiting = pool.computeFor()(new AbortController().signal, () => resume)(headingFaults, {
    text: "# *A*",
    required: ["A", "B"],
  });
  await new Promise(setImmediate);
  expect(resume).not.toHaveBeenCalled();
  stop.abort();
  expect((await aborted).map(({ status }) => status)).toEqual(Array(4).fill("rejected"));
  expect(await waiting).toEqual([{ message: 'The heading "B" is missing.' }]);
  expect(resume).toHaveBeenCalledOnce();
});

it("names a task that its plugin did not list", async () => {
  const unlisted = defineTask("unlisted", () => 1);
  await expect(pool.computeFor()(new AbortController().signal)(unlisted, null)).rejects.toThrow(
    '"unlisted" is not listed',
  );
});
