import { expect, it } from "vitest";
import { computeInline } from "@/server/runtime/testing/memory-runtime";
import { workspaceOf } from "@/server/runtime/workspace";
import { publish } from "../../publishing/testing/publish";
import { revising } from "..";

/** Each stretch is so many rows of one theme, or of none. Equally many rows in all make the same file. */
async function analysed(names: string[], stretches: number[][], said = {}) {
  const records = stretches.flatMap(([count, ...themes]) =>
    Array.from({ length: count }, () => ({ themes })),
  );
  return (await publish(records, { names, said })).bytes();
}

async function contrasted(...runs) {
  const [a, b] = runs.map((files): any => ({
    workspace: workspaceOf(async (path) => files[path]),
    compute: computeInline,
  }));
  return Object.fromEntries((await revising.contrast(a, b)).map((contrast) => [contrast.title, contrast]));
}
const said = ({ differences }) => differences.map(({ label, a, b }) => [label, a?.text, b?.text]);

const first = await analysed(["Locks", "Receipts", "Maps"], [[30, 1], [20, 2], [6, 3], [14]]);

it("sees no difference in themes that are only numbered differently", async () => {
  const found = await contrasted(
    first,
    await analysed(["Maps", "Locks", "Receipts"], [[30, 2], [20, 3], [6, 1], [14]]),
  );
  expect(Object.values(found).map(({ summary, differences }) => [summary, differences])).toEqual([
    ["The same 3 in both.", []],
    ["The same 3 in both, in the same order.", []],
    ["None of 70 rows has another main theme in B.", []],
  ]);
});

it("matches the themes of one file by their rows, and says where the others' rows went", async () => {
  const found = await contrasted(
    first,
    await analysed(["Receipts", "Stays locked", "Bells"], [[22, 2], [34, 1], [5, 3], [9]]),
  );
  expect(said(found.Themes)).toEqual([
    ["Grew by 14", "Receipts", "Receipts"],
    ["Renamed · Shrank by 8", "Locks", "Stays locked"],
    ["Gone", "Maps", undefined],
    ["New", undefined, "Bells"],
  ]);
  expect(found.Themes.differences[2].note).toBe("Of its rows, B has 6 in “Receipts”.");
  expect(said(found.Backlog)).toEqual([
    ["Down 1", "1. Locks", "2. Stays locked"],
    ["Up 1", "2. Receipts", "1. Receipts"],
    ["Ranked only in A", "3. Maps", undefined],
    ["Ranked only in B", undefined, "3. Bells"],
  ]);
  const moves = found["Rows that moved"];
  expect(moves.summary).toContain(
    "19 of 70 rows (27%) changed main theme: 14 from one to another, 5 from none and 0 to none.",
  );
  expect(said(moves)).toEqual([
    ["8 rows", "Locks", "Receipts"],
    ["6 rows", "Maps", "Receipts"],
    ["5 rows", "No theme", "Bells"],
  ]);
  expect(moves.differences[0].examples[0]).toBe("Row 24: Note 22 on the hire bikes.");
});

it("matches the themes of two files by their ids in the project or their names, never by row or by a run's own id", async () => {
  const known = { T1: { origin: "project" } };
  const found = await contrasted(
    await analysed(
      ["Locks", "Receipts", "Maps"],
      [
        [9, 1],
        [6, 2],
        [3, 3],
      ],
      known,
    ),
    await analysed(
      ["Stays locked", "Bells", "Receipts"],
      [
        [9, 1],
        [4, 2],
        [8, 3],
      ],
      known,
    ),
  );
  expect(said(found.Themes)).toEqual([
    ["New", undefined, "Bells"],
    ["Gone", "Maps", undefined],
    ["Grew by 2", "Receipts", "Receipts"],
    ["Renamed", "Locks", "Stays locked"],
  ]);
  expect(found["Rows that moved"].differences).toEqual([]);
});

it("compares as much as a run that stopped early has written", async () => {
  const { "product_backlog.json": _, ...unranked } = first;
  expect(Object.keys(await contrasted(first, unranked))).toEqual(["Themes", "Rows that moved"]);
  expect(await contrasted(first, {})).toEqual({});
});
