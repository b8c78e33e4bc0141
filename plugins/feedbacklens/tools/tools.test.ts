import { beforeAll, describe, expect, it, vi } from "vitest";
import { runPluginCalls } from "@/server/runtime/testing/run-plugin";
import { feedbackLens } from "..";
import { BIKES, fileOf, parsed, rowsAbout } from "../testing/feedback";

beforeAll(() => void vi.stubEnv("RUNLENS_EMBEDDER", "off"));

const READ = ["read_feedback", {}];
const FIND = ["find_themes", {}];
const BACKLOG = ["write_backlog", {}];
const REPORT = ["write_report", {}];
// T1 to T4, whatever the local method would have found.
const DEFINE = [
  "edit_themes",
  {
    add: [
      { name: "Bikes do not unlock", area: "Riding", select: { anyOf: ["unlock"] } },
      { name: "The map crashes", area: "App", select: { allOf: ["map", "crash"] } },
      { name: "Receipts are missing", area: "Billing", select: { anyOf: ["receipt"] } },
      { name: "Comfortable saddles", area: "riding", role: "strength", select: { anyOf: ["saddle"] } },
    ],
  },
];
const run = (...calls) => runPluginCalls(feedbackLens, fileOf(BIKES), calls, { useModel: false });
const answer = async (...calls) => (await run(...calls)).results[calls.length - 1];
const json = async (...calls) => JSON.parse(await answer(...calls));

describe("a model that drives the tools", () => {
  it("reshapes the themes and words the backlog, while code counts and quotes", async () => {
    const { status, documents } = await run(
      READ,
      DEFINE,
      [
        "edit_themes",
        {
          add: [{ name: "Broken bells", select: { anyOf: ["bell"] } }],
          change: [
            { id: "T2", name: "The map crashes on iOS 17", exclude: { rows: [8] }, evidenceIds: ["Q9-D0"] },
          ],
          drop: ["T3"],
        },
      ],
      [
        "write_backlog",
        { items: [{ themeIds: ["T5"] }, { themeIds: ["T1", "T2"], title: "Rides cannot start" }] },
      ],
      ["write_report", { summary: "Fix unlocking *first*." }],
    );
    expect(status).toBe("succeeded");
    const { analysis, backlog, report } = parsed(documents);
    expect(analysis.method.edited).toBe(true);
    expect(analysis.areas.map(({ name, themeIds }) => [name, themeIds])).toEqual([
      ["Riding", ["T1", "T4"]],
      ["App", ["T2"]],
    ]);
    expect([...backlog.items, ...backlog.ended].sort((a, b) => b.count - a.count)).toMatchObject([
      { title: "Rides cannot start", count: 9 },
      { title: "Broken bells", count: 1 },
    ]);
    const [best] = analysis.themes.find(({ id }) => id === "T2").evidenceIds;
    expect(analysis.evidence.find(({ id }) => id === best).quote).toBe("Map crashes on iOS 17 every time");
    expect(report).toContain("Fix unlocking \\*first\\*.");
  });

  it("merges themes, keeping a row's main theme first, and never reuses an id", async () => {
    const { rows } = await json(
      DEFINE,
      ["edit_themes", { change: [{ id: "T4", include: { rows: [2] } }] }],
      [
        "edit_themes",
        { add: [{ name: "Rides fail", select: { themeIds: ["T1", "T2"] } }], drop: ["T1", "T2"] },
      ],
      ["search_feedback", { rows: [2, 8] }],
    );
    expect(rows.map(({ themeIds }) => themeIds)).toEqual([["T5", "T4"], ["T5"]]);
  });

  it("adds to the themes that were found", async () => {
    const add = [{ name: "Broken bells", select: { anyOf: ["bell"] } }];
    const { status, results } = await run(READ, FIND, ["edit_themes", { add }], BACKLOG, REPORT);
    const [found, edited] = results.slice(1, 3).map((result) => JSON.parse(result).themes);
    expect(status).toBe("succeeded");
    expect(found).not.toEqual([]);
    expect(edited.filter((theme) => !found.includes(theme))).toEqual([
      expect.stringContaining("1 rows): Broken bells"),
    ]);
  });

  it.each([
    ["before", []],
    ["after", [FIND]],
  ])("searches, counts and extracts under the same conditions %s find_themes", async (_, first) => {
    const conditions = { anyOf: ["CRASH", "rashes"], noneOf: ["phone"], maxRating: 2 };
    const { results } = await run(
      ...first,
      ["search_feedback", { ...conditions, limit: 2 }],
      ["count_categories", conditions],
      ["extract_evidence", conditions],
      ["count_categories", { since: "2025-03-20" }],
      ["count_categories", { anyOf: ["rashes"] }],
    );
    const [search, counts, evidence, late, midWord] = results
      .slice(first.length)
      .map((result) => JSON.parse(result));
    expect(search).toMatchObject({ total: 3, nextOffset: 2, rows: [{ row: 8 }, { row: 9 }] });
    expect(counts).toMatchObject({
      count: 3,
      meanRating: 2,
      firstDate: "2025-03-07",
      lastDate: "2025-03-09",
    });
    expect(counts.kinds).toEqual(first.length > 0 ? { bug: 3 } : undefined);
    expect(evidence.quotes.map(({ row }) => row).sort((a, b) => a - b)).toEqual(rowsAbout("map").slice(0, 3));
    expect([late.count, midWord.count]).toEqual([5, 0]);
  });

  it("pages through the rows with text", async () => {
    expect(await json(["read_feedback", { limit: 3 }])).toMatchObject({ totalRows: 25, nextRow: 5 });
    expect(await json(["read_feedback", { fromRow: 25 }])).toMatchObject({
      rows: [{ row: 25 }],
      nextRow: null,
    });
  });

  it("sees no other column, address or phone number, and cannot search for one", async () => {
    const { results } = await run(
      ["read_feedback", { limit: 50 }],
      FIND,
      ["search_feedback", {}],
      ["extract_evidence", { rows: [4] }],
      ["search_feedback", { anyOf: ["7946", "kit@"] }],
    );
    expect(results[0]).toContain("Write to [email] or ring [number].");
    expect(results.join()).not.toMatch(/rider_|kit@|7946|2025-03|"rating"/);
    expect(JSON.parse(results[4]).total).toBe(0);
  });

  it.each([
    ["renaming", [["edit_themes", { change: [{ id: "T4", name: "Soft seats" }] }]]],
    ["dropping", [["edit_themes", { drop: ["T3"] }]]],
  ])("cannot finish on stale documents after %s a theme", async (_, redone) => {
    expect((await run(READ, DEFINE, BACKLOG, REPORT, ...redone)).status).toBe("failed");
    expect((await run(READ, DEFINE, BACKLOG, REPORT, ...redone, BACKLOG, REPORT)).status).toBe("succeeded");
  });

  it("cannot pass off a skipped analysis as a file with too few rows", async () => {
    expect((await run(READ, ["edit_themes", {}], BACKLOG, REPORT)).status).toBe("failed");
  });
});

describe("a model that misuses them", () => {
  const edit = (edits) => [DEFINE, ["edit_themes", edits]];
  const items = (...list) => [DEFINE, ["write_backlog", { items: list }]];
  const summary = (text) => [DEFINE, BACKLOG, ["write_report", { summary: text }]];

  it.each([
    ["Call find_themes first", [BACKLOG]],
    ["Call find_themes first", [["search_feedback", { kinds: ["bug"] }]]],
    ["Call find_themes first", [["search_feedback", { themeIds: ["T1"] }]]],
    ["Call find_themes first", [["edit_themes", { drop: ["T1"] }]]],
    ["Call write_backlog first", [DEFINE, REPORT]],
    ["themes have changed", [DEFINE, BACKLOG, ["edit_themes", { drop: ["T1"] }], REPORT]],
    ["Choose from: T1, T2, T3, T4", edit({ drop: ["T9"] })],
    ["No feedback is in row 1, 999", [["search_feedback", { rows: [1, 999] }]]],
    ["query", [["search_feedback", { query: "map" }]]],
    ["at least one condition", edit({ add: [{ name: "All", select: {} }] })],
    ["would hold no rows", edit({ add: [{ name: "Helmets", select: { anyOf: ["helmet"] } }] })],
    ["no quote from the rows", edit({ change: [{ id: "T1", evidenceIds: ["Q9-D0"] }] })],
    ["no quote from the rows", edit({ change: [{ id: "T1", evidenceIds: ["Q4-D38"] }] })],
    ["Two themes would be named", edit({ change: ["T1", "T2"].map((id) => ({ id, name: "Faults" })) })],
    ["is praise", items({ themeIds: ["T4"] })],
    ["named twice", items({ themeIds: ["T1"] }, { themeIds: ["T1"] })],
    ["states a figure", items({ themeIds: ["T1"], title: "40 riders are locked out" })],
    ["states a figure", edit({ change: [{ id: "T2", name: "Crashes on iOS 1" }] })],
    ["states a figure", edit({ change: [{ id: "T2", area: "Top 5" }] })],
    ["which no row says", summary("One rider wrote “I will sue you”.")],
  ])("is told: %s %#", async (message, calls) => {
    expect(await answer(...calls)).toContain(message);
  });
});
