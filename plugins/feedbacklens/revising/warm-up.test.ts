import { expect, it } from "vitest";
import { computeInline } from "@/server/runtime/testing/memory-runtime";
import { workspaceOf } from "@/server/runtime/workspace";
import { publish, spread } from "../publishing/testing/publish";
import { firstRevision } from "./testing/revision";
import { warmUpQuery } from "./warm-up";

it("spares the next check from reading the source", async () => {
  const published = await publish(
    spread(12, [20, 0], { themes: [1], text: "The warm-up bike will not unlock" }),
  );
  const { analysis, workspace } = firstRevision(published);
  // Under another name, which the run's own check has not seen.
  const source = (bytes) => async () => ({ name: "cold.csv", sha256: analysis.source.sha256, bytes });
  const ask = (given) => warmUpQuery.run({}, { workspace, compute: computeInline, ...given });
  const unreadable = { source: source(Buffer.from("nothing")) };

  expect(await ask(unreadable)).toEqual({ isWarm: false });
  expect(await ask({ source: source(published.file.bytes) })).toEqual({ isWarm: true });
  expect(await ask(unreadable)).toEqual({ isWarm: true });
  expect(await ask({ workspace: workspaceOf(async () => undefined) })).toEqual({ isWarm: false });
});
