import { expect, it } from "vitest";
import { declinedFlags } from "./places";

const runs = (projectId, count, { waiting = 0, sourceBytes = 0 } = {}) =>
  Array.from({ length: count }, () => ({ projectId, waiting, job: { runId: "", projectId, sourceBytes } }));

it.each([
  ["nothing, below half", runs("a", 49), []],
  ["a project that has half", runs("a", 50), ["any:a"]],
  ["only the projects that have as many as are free", [...runs("a", 50), ...runs("b", 24)], ["any:a"]],
  ["a project whose few sources are large", runs("a", 2, { sourceBytes: 6.5 * 2 ** 20 }), ["any:a"]],
  ["only its project, however large a source", runs("a", 1, { sourceBytes: 100 * 2 ** 20 }), ["any:a"]],
  [
    "everything, once it is full",
    [...runs("a", 50), ...runs("b", 1, { sourceBytes: 20 * 2 ** 20 })],
    ["all"],
  ],
  ["nothing for one run's many tasks in line", runs("a", 1, { waiting: 20 }), []],
  [
    "the new runs of a project with several in line",
    [...runs("a", 4, { waiting: 1 }), ...runs("b", 4)],
    ["new:a"],
  ],
])("with 100 places, declines %s", (_, held, flags) => {
  expect(declinedFlags(100, held)).toEqual(flags);
});
