import fc from "fast-check";
import { expect, it } from "vitest";
import { cases } from "@/e2e/testing/seed";
import { checkDocuments } from "@/server/runtime/testing/run-plugin";
import { feedbackLens } from "..";
import { publish, SEASON, spread } from "../publishing/testing/publish";
import { checkReport } from "./report";

const season = await publish(SEASON.records, SEASON);
const { analysis, backlog, report } = season;
const ANALYSIS = "feedback_analysis.json";
const BACKLOG = "product_backlog.json";
const REPORT = "report.md";
const ROWS = "feedback_rows.csv";

function findingsAfter(path, change, { file, documents } = season) {
  const text = change(documents[path]);
  expect(text).not.toBe(documents[path]);
  return checkDocuments(feedbackLens, file, { ...documents, [path]: text });
}
const subjectsAfter = async (...change) => (await findingsAfter(...change)).map(({ subject }) => subject);

const inJson = (edit) => (text) => {
  const document = JSON.parse(text);
  edit(document);
  return JSON.stringify(document);
};
const replacing = (from, to) => (text) => text.replace(from, to);

it("passes documents that are reformatted or reworded", async () => {
  expect(
    await subjectsAfter(
      ANALYSIS,
      inJson(() => {}),
    ),
  ).toEqual([]);
  const reword = (text) => text.replaceAll(" reviews", " ratings").replaceAll("raise it", "bring it up");
  const retype = (text) =>
    reword(text)
      .replace("## What this rests on", "Thank you.\n\n## Basis")
      .replaceAll(" | ", "  |  ")
      .replaceAll("\n", "\r\n");
  expect(await subjectsAfter(REPORT, retype)).toEqual([]);
  expect(await subjectsAfter(BACKLOG, reword)).toEqual([]);
});

it("refuses a quote or a title that holds personal data, though the source holds it too", async () => {
  const text = "It stays locked, says kit@example.com";
  const published = await publish([{ themes: [1] }, { themes: [1], text }, { themes: [1] }]);
  const leak = inJson(({ evidence, themes }) => {
    evidence.push({ ...evidence[0], id: "E3", row: 3, quote: text.slice(0, -4) });
    themes[0].name = text;
  });
  const findings = await findingsAfter(ANALYSIS, leak, published);
  const personal = findings.filter(({ message }) => message.includes("holds an email address"));
  expect(personal.map(({ subject }) => subject)).toEqual(["E3", "T1"]);
});

it("names any quote that was changed, in whichever document", async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...analysis.evidence), fc.nat(), async ({ id, quote, row }, seed) => {
      const at = 1 + (seed % (quote.length - 1));
      const changed = `${quote.slice(0, at)}Z${quote.slice(at + 1)}`;
      const inAnalysis = inJson((document) => {
        document.evidence.find((evidence) => evidence.id === id).quote = changed;
      });
      expect(await subjectsAfter(ANALYSIS, inAnalysis)).toContain(id);
      const inLine = replacing(new RegExp(`^${row},.*`, "m"), (line) => line.replace(quote, changed));
      expect(await subjectsAfter(ROWS, inLine)).toEqual([id]);
      const shown = (words) => `“${words}” (row ${row},`;
      if (report.includes(shown(quote)))
        expect(await subjectsAfter(REPORT, replacing(shown(quote), shown(changed)))).toEqual([id]);
    }),
    { seed: 1, numRuns: cases(8) },
  );
});

it("names one subject for every figure in the report, when that figure is changed", () => {
  const { themes, areas, evidence, grave, bursts } = analysis;
  const ids = [themes, areas, evidence, grave, bursts, backlog.items, backlog.ended]
    .flat()
    .map(({ id }) => id);
  const figures = [...report.matchAll(/\d+/g)];
  expect(figures.length).toBeGreaterThan(80);
  for (const { 0: figure, index } of figures) {
    const raised = (text) => text.slice(0, index) + (Number(figure) + 1) + text.slice(index + figure.length);
    const subjects = checkReport(raised(report), analysis, backlog).map(({ subject }) => subject);
    expect(subjects, report.slice(index - 30, index + 10)).toEqual([
      expect.toBeOneOf([...ids, "totals", "period", "accounting", "weights"]),
    ]);
  }
}, 60_000);

/** The path to each number in a value, but only to the first few in a list of them. */
const numbersIn = (value, path = []) =>
  typeof value === "number"
    ? [path]
    : Object.entries(value && typeof value === "object" ? value : {})
        .slice(0, Array.isArray(value) ? 2 : undefined)
        .flatMap(([key, field]) => numbersIn(field, [...path, key]));

it.each([
  [ANALYSIS, "themes.2"],
  [ANALYSIS, "evidence.0"],
  [ANALYSIS, "areas.0"],
  [ANALYSIS, "grave.0"],
  [ANALYSIS, "bursts.0"],
  [ANALYSIS, "totals"],
  [ANALYSIS, "accounting"],
  [ANALYSIS, "series"],
  [BACKLOG, "items.0"],
  [BACKLOG, "ended.0"],
])(
  "in %s, names %s whichever of its numbers is changed",
  async (path, place) => {
    const follow = (value, keys) => keys.reduce((inner, key) => inner[key], value);
    const entry = follow(JSON.parse(season.documents[path]), place.split("."));
    expect(numbersIn(entry).length).toBeGreaterThan(1);
    for (const keys of numbersIn(entry)) {
      const raise = inJson((document) => {
        follow(document, [...place.split("."), ...keys.slice(0, -1)])[keys.at(-1)] += 1;
      });
      const subjects = await subjectsAfter(path, raise);
      expect(subjects, keys.join(".")).toContain(entry.id ?? place);
      expect(subjects.length).toBeLessThan(6);
    }
  },
  60_000,
);

const translated = analysis.evidence.find(({ id }) => id === backlog.items[2].evidenceIds[0]).id;

it.each([
  ["a row taken out of its theme", ROWS, replacing("themed,T2", "unthemed,"), "T2"],
  ["a row moved to another theme", ROWS, replacing("themed,T2", "themed,T3"), "T3"],
  ["a row in an unknown theme", ROWS, replacing("themed,T2", "themed,T2 T77"), "T77"],
  ["a missing row", ROWS, replacing(/^.*good app.*\r\n/m, ""), "totals"],
  ["a row listed twice", ROWS, replacing(/^9,themed.*\r\n/m, "$&$&"), "T1"],
  ["a grave report unmarked", ROWS, replacing("wrong_charge", ""), "wrong_charge"],
  [
    "another theme's quote",
    ANALYSIS,
    inJson(({ themes }) => themes[0].evidenceIds.push(themes[1].evidenceIds[0])),
    "T2",
  ],
  [
    "a changed translation",
    ANALYSIS,
    (text) => text.replaceAll("The map crashes.", "The map is fine."),
    translated,
  ],
  ["an unsupported trend", ANALYSIS, replacing(/("id": "T2".*?)"unclear"/s, '$1"rising"'), "T2"],
  ["a moved period", ANALYSIS, replacing('"from": "2025-05-03"', '"from": "2025-05-04"'), "period"],
  ["an invented quote", BACKLOG, inJson(({ items }) => items[1].evidenceIds.push("E99")), "B2"],
  ["an invented theme", BACKLOG, inJson(({ items }) => items[1].themeIds.push("T77")), "B2"],
  ["items out of order", BACKLOG, inJson(({ items }) => items.reverse()), "B1"],
  ["an ended incident ranked", BACKLOG, inJson(({ items, ended }) => items.push(ended.pop())), "B4"],
  ["a raised priority", BACKLOG, replacing(/"priority": "(low|medium)"/, '"priority": "high"'), "B2"],
  ["another action", BACKLOG, replacing('"decide"', '"fix"'), "B2"],
  ["another weight", BACKLOG, replacing('"reach": 1,', '"reach": 2,'), "B2"],
  ["a count in a reason", BACKLOG, replacing("24 reviews", "240 reviews"), "B1"],
  ["another action", REPORT, replacing("| Decide |", "| Fix |"), "B2"],
  ["another trend", REPORT, replacing("**new**", "**falling**"), "B1"],
  ["another month", REPORT, replacing("30 Jul |", "30 Jun |"), "B1"],
  ["a longer title", REPORT, replacing("## 2. Monthly receipts", "$& and refunds"), "B2"],
  ["a changed translation", REPORT, replacing("The map crashes.", "The map is fine."), translated],
  ["a dropped item", REPORT, replacing(/^\| 2 \|.*\n/m, ""), "B2"],
  ["an added quote", REPORT, replacing("## 2. Monthly receipts", "$&\n\n> I was robbed"), "B2"],
  ["an added figure", REPORT, replacing("## 2. Monthly receipts", "$&\n\nIt costs us 9 riders a day."), "B2"],
])("names %s in %s", async (_, path, change, subject) => {
  expect(await subjectsAfter(path, change)).toContain(subject);
});

it("puts the cause first, and few echoes after it, when one row shifts every share", async () => {
  const many = await publish(spread(900, [179, 0], { themes: (at) => [1 + (at % 60)] }));
  const findings = await findingsAfter(
    ROWS,
    replacing(/^101,themed,T40,(.*),,,\r/m, "101,failed,,$1,failed,,\r"),
    many,
  );
  expect(findings[0]).toMatchObject({ subject: "T40", message: expect.stringContaining("count is 15") });
  expect(findings.length).toBeLessThan(16);
});

it("notices another source, a stale backlog, and rows that are no CSV", async () => {
  const file = { ...season.file, bytes: Buffer.concat([season.file.bytes, Buffer.from("\n")]) };
  expect((await checkDocuments(feedbackLens, file, season.documents))[0].message).toMatch(/SHA-256/);
  expect(await findingsAfter(ANALYSIS, replacing('"meaning"', '"wording"'))).toMatchObject([
    { document: BACKLOG },
  ]);
  expect((await findingsAfter(ROWS, (text) => `${text}"`)).at(-1)).toMatchObject({ document: ROWS });
});
