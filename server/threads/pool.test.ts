import { afterAll, expect, it } from "vitest";
import { plugins } from "@/plugins";
import { defineTask } from "../runtime/contract";
import { headingFaults } from "../runtime/headings";
import { createThreadPool } from "./pool";

const pool = createThreadPool(plugins);
afterAll(pool.close);

it("ends a task that is aborted, and runs the next", async () => {
  const stop = new AbortController();
  const aborted = pool.computeWith(stop.signal)(headingFaults, {
    text: "a\n===\n".repeat(1e6),
    required: [],
  });
  stop.abort();
  await expect(aborted).rejects.toThrow("aborted");
  const compute = pool.computeWith(new AbortController().signal);
  expect(await compute(headingFaults, { text: "# *A*", required: ["A", "B"] })).toEqual([
    { message: 'The heading "B" is missing.' },
  ]);
});

it("names a task that its plugin did not list", async () => {
  const unlisted = defineTask("unlisted", () => 1);
  await expect(pool.computeWith(new AbortController().signal)(unlisted, null)).rejects.toThrow(
    '"unlisted" is not listed',
  );
});
