import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { writeNote } from "./testing/note-plugin";
import { DONE, play } from "./testing/play";

// As the first version wrote it. Never edit it.
const STORED = readFileSync(new URL("testing/journal-v1.jsonl", import.meta.url), "utf8");

it("goes on with a run that the first version left unfinished", async () => {
  const { run, ran, requests } = await play([{ calls: [["count"]] }, { calls: [writeNote()] }, DONE], {
    limits: { maxIterations: 1 },
  });
  run.events.length = 0;
  for (const line of STORED.trim().split("\n")) {
    const { type, data } = JSON.parse(line);
    run.add({ type, data: data.model ? { ...data, model: { ...data.model, hostname: "127.0.0.1" } } : data });
  }
  expect(run.state()).toMatchObject({
    status: "queued",
    metrics: { iterations: 2, toolCalls: 2, inputTokens: 200, cost: null },
  });

  await run.advance();
  expect(requests[1].messages.map(({ role }) => role).join(" ")).toBe(
    "system user assistant tool tool assistant user",
  );
  expect({ status: run.state().status, ran }).toEqual({ status: "succeeded", ran: ["count", "write"] });
});
