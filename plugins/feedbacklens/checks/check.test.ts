import fc from "fast-check";
import { expect, it } from "vitest";
import { checkDocuments } from "@/server/runtime/testing/run-plugin";
import { feedbackLens } from "..";
import { analyse, BIKES, fileOf } from "../testing/feedback";

const { documents, analysis, backlog, report } = await analyse(BIKES);
const ANALYSIS = "feedback_analysis.json";
const BACKLOG = "product_backlog.json";
const ROWS = "feedback_rows.csv";

async function subjectsAfter(path, change) {
  const text = change(documents[path]);
  expect(text).not.toBe(documents[path]);
  const findings = await checkDocuments(feedbackLens, fileOf(BIKES), { ...documents, [path]: text });
  return findings.map(({ subject }) => subject);
}

const inJson = (edit) => (text) => {
  const document = JSON.parse(text);
  edit(document);
  return JSON.stringify(document);
};

it("passes documents that are reformatted or reworded", async () => {
  expect(
    await subjectsAfter(
      ANALYSIS,
      inJson(() => {}),
    ),
  ).toEqual([]);
  const reword = (text) =>
    text.replaceAll(" rows", " reviews").replace("What this rests on", "Basis").replaceAll("\n", "\r\n");
  expect(await subjectsAfter("report.md", reword)).toEqual([]);
});

it("names any quote that was changed, in whichever document", async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...analysis.evidence), fc.nat(), async ({ id, quote }, seed) => {
      const at = 1 + (seed % (quote.length - 1));
      const changed = `${quote.slice(0, at)}Z${quote.slice(at + 1)}`;
      const inAnalysis = inJson((document) => {
        document.evidence.find((evidence) => evidence.id === id).quote = changed;
      });
      expect(await subjectsAfter(ANALYSIS, inAnalysis)).toContain(id);
      expect(await subjectsAfter(ROWS, (text) => text.replace(quote, changed))).toContain(id);
      if (!report.includes(`> “${quote}”`)) return;
      expect(
        await subjectsAfter("report.md", (text) => text.replace(`> “${quote}”`, `> “${changed}”`)),
      ).toEqual([id]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

it("names the subject of every figure in the report, when that figure is changed", async () => {
  const ids = [...analysis.themes, ...analysis.evidence, ...backlog.items].map(({ id }) => id);
  const body = report.slice(0, report.indexOf("[made-from]"));
  const figures = [...body.matchAll(/\d+/g)];
  expect(figures.length).toBeGreaterThan(80);
  for (const { 0: figure, index } of figures) {
    const other = String(Number(figure) + 1).padStart(figure.length, "0");
    const subjects = await subjectsAfter(
      "report.md",
      (text) => text.slice(0, index) + other + text.slice(index + figure.length),
    );
    expect([...ids, "totals", "accounting"], body.slice(index - 30, index + 10)).toContain(subjects[0]);
  }
});

it.each([
  [ANALYSIS, "themes", ["count", "meanRating", "kinds.bug", "sentiments.negative"]],
  [ANALYSIS, "evidence", ["row", "start", "rating"]],
  [BACKLOG, "items", ["count", "score", "meanRating", "scoreParts.reach", "scoreParts.severity"]],
])("names whichever of %s's %s has a figure changed", async (path, list, fields) => {
  for (const [index, { id }] of JSON.parse(documents[path])[list].entries()) {
    for (const [field, part] of fields.map((name) => name.split("."))) {
      const raise = inJson((document) => {
        const entry = document[list][index];
        if (part) entry[field][part] += 1;
        else entry[field] += 1;
      });
      expect(await subjectsAfter(path, raise), field).toContain(id);
    }
  }
});

it.each([
  ["a row taken out of its theme", ROWS, (text) => text.replace("themed,T2", "unthemed,"), "T2"],
  ["a row moved to another theme", ROWS, (text) => text.replace("themed,T2", "themed,T3"), "T3"],
  ["a row in an unknown theme", ROWS, (text) => text.replace("themed,T2", "themed,T2 T77"), "T77"],
  ["a missing row", ROWS, (text) => text.replace(/^.*good app.*\r\n/m, ""), "totals"],
  ["a row listed twice", ROWS, (text) => text.replace(/^2,themed.*\r\n/m, "$&$&"), "T1"],
  [
    "another theme's quote",
    ANALYSIS,
    inJson(({ themes }) => themes[0].evidenceIds.push(themes[1].evidenceIds[0])),
    "T1",
  ],
  ["an invented quote", BACKLOG, inJson(({ items }) => items[1].evidenceIds.push("Q99-1")), "B2"],
  ["an invented theme", BACKLOG, inJson(({ items }) => items[1].themeIds.push("T77")), "B2"],
  ["items out of order", BACKLOG, inJson(({ items }) => items.reverse()), "B1"],
  [
    "a raised priority",
    BACKLOG,
    (text) => text.replace(/"priority": "(low|medium)"/, '"priority": "high"'),
    "B3",
  ],
  ["a count in a reason", BACKLOG, (text) => text.replace('"6 rows', '"60 rows'), "B1"],
  [
    "a quote added to the report",
    "report.md",
    (text) => text.replace("## 2.", "> “I was robbed”\n\n## 2."),
    "B1",
  ],
])("names %s", async (_, path, change, subject) => {
  expect(await subjectsAfter(path, change)).toContain(subject);
});

it("notices another source, and rows that are no CSV", async () => {
  const [other] = await checkDocuments(feedbackLens, fileOf(`${BIKES}\n`), documents);
  expect(other.message).toMatch(/SHA-256/);
  expect(await checkDocuments(feedbackLens, fileOf(BIKES), { ...documents, [ROWS]: 'row\n"' })).toMatchObject(
    [{ document: ROWS }],
  );
});
