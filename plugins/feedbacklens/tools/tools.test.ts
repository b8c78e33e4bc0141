import { describe, expect, it } from "vitest";
import { runPluginCalls } from "@/server/runtime/testing/run-plugin";
import { feedbackLens } from "..";
import { BIKES, fileOf, parsed, rowsAbout } from "../testing/feedback";

const READ = ["read_feedback", {}];
const FIND = ["find_themes", {}];
const BACKLOG = ["write_backlog", {}];
const REPORT = ["write_report", {}];
const run = (...calls) => runPluginCalls(feedbackLens, fileOf(BIKES), calls);
const answer = async (...calls) => (await run(...calls)).results[calls.length - 1];

describe("a model that drives the tools", () => {
  it("reshapes the themes and words the backlog, while code counts and quotes", async () => {
    const { status, documents } = await run(
      READ,
      FIND,
      [
        "edit_themes",
        {
          add: [{ name: "Broken bells", select: { anyOf: ["bell"] } }],
          change: [
            { id: "T2", name: "The map crashes on iOS 17", exclude: { rows: [8] }, evidenceIds: ["Q9-1"] },
          ],
          drop: ["T3"],
        },
      ],
      [
        "write_backlog",
        {
          items: [
            { themeIds: ["T5"] },
            {
              themeIds: ["T1", "T2"],
              title: "Rides cannot start",
              description: 'Riders say it "fails to unlock".',
            },
          ],
        },
      ],
      ["write_report", { summary: "Fix unlocking *first*." }],
    );
    expect(status).toBe("succeeded");
    const { analysis, backlog, report } = parsed(documents);
    expect(analysis.method).toBe("model");
    expect(backlog.items).toMatchObject([
      { title: "Rides cannot start", count: 9 },
      { title: "Broken bells", count: 1 },
    ]);
    expect(report).toContain("> “Map crashes on iOS 17 every time”");
    expect(report).toContain("Fix unlocking \\*first\\*.");
  });

  it("searches, counts and extracts under the same conditions", async () => {
    const conditions = { anyOf: ["CRASH"], noneOf: ["phone"], maxRating: 2 };
    const { results } = await run(
      ["search_feedback", { ...conditions, limit: 2 }],
      ["count_categories", conditions],
      ["extract_evidence", conditions],
    );
    const [search, counts, evidence] = results.map((result) => JSON.parse(result));
    expect(search).toMatchObject({ total: 3, nextOffset: 2, rows: [{ row: 8 }, { row: 9 }] });
    expect(counts).toMatchObject({ count: 3, kinds: { bug: 3 }, meanRating: 2 });
    expect(evidence.quotes.map(({ row }) => row).sort((a, b) => a - b)).toEqual(rowsAbout("map").slice(0, 3));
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
    expect(results.join()).not.toMatch(/rider_|kit@|7946/);
    expect(JSON.parse(results[4]).total).toBe(0);
  });

  it.each([
    ["themes", [["edit_themes", { change: [{ id: "T4", name: "Soft seats" }] }]]],
    ["themes and the backlog", [["edit_themes", { drop: ["T3"] }], BACKLOG]],
    [
      "backlog",
      [
        [
          "write_backlog",
          { items: [{ themeIds: ["T1"], action: "decide" }, { themeIds: ["T2"] }, { themeIds: ["T3"] }] },
        ],
      ],
    ],
  ])("cannot finish on stale documents after redoing the %s", async (_, redone) => {
    expect((await run(READ, FIND, BACKLOG, REPORT, ...redone)).status).toBe("failed");
    expect((await run(READ, FIND, BACKLOG, REPORT, ...redone, BACKLOG, REPORT)).status).toBe("succeeded");
  });

  it("cannot pass off a skipped analysis as a file with too few rows", async () => {
    const { documents } = await run(READ, ["edit_themes", {}], BACKLOG, REPORT);
    expect(documents["report.md"]).toContain("No problem theme was chosen");
  });
});

describe("a model that misuses them", () => {
  const edit = (edits) => [FIND, ["edit_themes", edits]];
  const items = (...list) => [FIND, ["write_backlog", { items: list }]];
  const summary = (text) => [FIND, BACKLOG, ["write_report", { summary: text }]];

  it.each([
    ["Call find_themes first", [BACKLOG]],
    ["Call write_backlog first", [FIND, REPORT]],
    ["themes have changed", [FIND, BACKLOG, ["edit_themes", { drop: ["T1"] }], REPORT]],
    ["Choose from: T1, T2, T3, T4", edit({ drop: ["T9"] })],
    ["No feedback is in row 1, 999", [["search_feedback", { rows: [1, 999] }]]],
    ["query", [["search_feedback", { query: "map" }]]],
    ["at least one condition", edit({ add: [{ name: "All", select: {} }] })],
    ["would hold no rows", edit({ add: [{ name: "Helmets", select: { anyOf: ["helmet"] } }] })],
    ["no quote from the rows", edit({ change: [{ id: "T1", evidenceIds: ["Q9-1"] }] })],
    ["no quote from the rows", edit({ change: [{ id: "T1", evidenceIds: ["Q4-2"] }] })],
    ["Two themes would be named", edit({ change: ["T1", "T2"].map((id) => ({ id, name: "Faults" })) })],
    ["is praise", items({ themeIds: ["T4"] })],
    ["named twice", items({ themeIds: ["T1"] }, { themeIds: ["T1"] })],
    ["states a figure", items({ themeIds: ["T1"], title: "40 riders are locked out" })],
    ["states a figure", edit({ change: [{ id: "T2", name: "Crashes on iOS 1" }] })],
    ["states a figure", summary("Half of the riders cannot unlock.")],
    ["states a figure", summary("Twelve users cannot unlock.")],
    ["states a figure", summary("三成用户无法开锁")],
    ["which no row says", summary("One rider wrote “I will sue you”.")],
    ["which no row says", items({ themeIds: ["T1"], description: "They call it 'a rider's nightmare'." })],
  ])("is told: %s", async (message, calls) => {
    expect(await answer(...calls)).toContain(message);
  });
});
