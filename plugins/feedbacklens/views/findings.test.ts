import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { dateOf, dayOf } from "../days";
import { buildAnalysis } from "../publishing/analysis";
import { buildBacklog } from "../publishing/backlog";
import { matchRows } from "../queries/filter";
import { rowFilterSchema } from "../queries/shapes";
import { Ledger } from "../ranking/ledger";
import { rankingOptionsSchema } from "../ranking/options";
import { weightsOf } from "../ranking/score";
import { measurer } from "../ranking/standing";
import { buildLabels, type Label } from "../rows/labels";
import { rowsOf } from "../testing/rows";
import { Claims } from "./claims";
import { Findings } from "./findings";

const COUNT = 3000;
const THEMES = ["Sync fails", "Export crashes", "Seats cost too much", "Login was down", "Easy to use"];
const ITEMS = [["T1"], ["T2"], ["T3"], ["T4"], ["T2", "T3"]];
const dayAt = (index: number) => Math.floor(index / 10);
const versionAt = (index: number) =>
  index % 17 === 0 ? ["", "Varies"][index % 2] : `1.${8 + Math.floor(dayAt(index) / 20)}`;
const planAt = (index: number) => ["Free", "Team", "Pro", "Free", "Pro", "Free", ""][index % 7];

/** Plants a rise since a version, a segment's problem, an incident, a burst and every kind of row set aside. */
function labelOf(index: number): Label {
  const day = dayAt(index);
  const aside = (["empty", "failed", "excluded", "vague", "vague"] as const)[index % 29] ?? null;
  const planted = [
    index % 5 === 0 || versionAt(index) === "1.19",
    day >= 260 ? index % 2 === 0 : index % 97 === 0,
    planAt(index) === "Team" ? index % 3 > 0 : index % 53 === 0,
    (day >= 20 && day < 30) || index === 2222,
    index % 11 === 0,
  ];
  return {
    kind: (["bug", "request", "complaint", "question", "praise", "other"] as const)[index % 6],
    sentiment: (["negative", "neutral", "positive", "negative"] as const)[index % 4],
    themes: aside ? [] : planted.flatMap((has, at) => (has ? at + 1 : [])),
    aside,
    grave: index % 65 === 0 && !aside ? (index % 2 ? "data_loss" : "wrong_charge") : null,
    burst: aside === "excluded" ? 1 : day === 290 ? 2 : null,
  };
}

async function fixture(isDated: (index: number) => boolean, options: object, daysApart = 1, items = ITEMS) {
  const lines = Array.from({ length: COUNT }, (_, index) => {
    const date = isDated(index) ? dateOf(dayOf("2025-01-01") + Math.floor(dayAt(index) * daysApart)) : "";
    const votes = index % 600 === 6 ? 5000 : index % 3;
    return [
      `The app did thing number ${index} to me.`,
      1 + (index % 5),
      date,
      versionAt(index),
      planAt(index),
      votes,
    ].join();
  });
  const rows = await rowsOf(["review,rating,date,version,plan,votes", ...lines].join("\n"));
  const labels = buildLabels(COUNT, labelOf);
  const draft: any = {
    method: { grouping: "meaning", model: null, fallback: null, inferredRows: 0, edited: false },
    language: "en",
    boilerplate: [],
    areas: [
      { id: "A1", name: "Files" },
      { id: "A2", name: "Accounts" },
    ],
    themes: THEMES.map((name, at) => ({
      id: `T${at + 1}`,
      name,
      role: at === 4 ? "strength" : "problem",
      areaId: ["A1", "A1", "A2", "A2", null][at],
      quotes: [],
    })),
  };
  const ranking = rankingOptionsSchema.parse(options);
  const ledger = new Ledger(rows, labels, ranking);
  const analysis = await buildAnalysis(ledger, draft);
  const choices = items.map((themeIds) => ({ themeIds }));
  const backlog = buildBacklog(measurer(ledger, analysis.themes), analysis, {
    choices,
    draft,
    weights: weightsOf(ranking),
    madeFrom: "",
  });
  const page = renderToStaticMarkup(
    createElement(Findings, {
      analysis,
      backlog,
      standing: "",
      rerunHref: () => "/",
      MakeRequirement: () => null,
    }),
  );
  return { page, analysis, labelled: { rows, labels, draft } };
}

const everyKindOfClaim = [
  "Rising",
  "Commoner since version",
  "Commoner on version",
  "Commoner where plan is Team",
  "Seems over",
  "Read these today",
  "many agreed",
  "Burst 2",
  "Look-alike praise is left out",
  "less look-alike praise",
];

test.each([
  {
    name: "the usual period",
    basis: "default",
    isDated: (index: number) => index % 41 > 0,
    options: {},
    shows: everyKindOfClaim,
  },
  {
    name: "a chosen period",
    basis: "chosen",
    isDated: (index: number) => index % 41 > 0,
    options: { periodDays: 100, periodEnd: "2025-08-01" },
    shows: ["Before the period", "After the period", "Without a date"],
  },
  {
    name: "all its dates",
    basis: "all",
    isDated: (index: number) => index % 41 > 0,
    options: {},
    daysApart: 0.2,
    shows: ["Seems over"],
  },
  {
    name: "too few dates for a period",
    basis: undefined,
    isDated: (index: number) => index % 3 > 0,
    options: {},
    shows: ["The whole file"],
  },
])(
  "every count on the page is the total of the rows that it opens: $name",
  async ({ basis, isDated, options, daysApart, shows }) => {
    const { page, analysis, labelled } = await fixture(isDated, options, daysApart);
    expect(analysis.period?.basis).toBe(basis);
    for (const words of shows) expect(page.includes(words), words).toBe(true);
    const links = [...page.matchAll(/<a [^>]*href="\?rows=([^"]+)" data-count="(\d+)"/g)];
    expect(links.length).toBeGreaterThan(100);
    const wrong = links.flatMap(([, json, count]) => {
      const filter = rowFilterSchema.parse(JSON.parse(new URLSearchParams(`rows=${json}`).get("rows") ?? ""));
      const total = matchRows(labelled, filter).length;
      return total === Number(count) ? [] : { filter, count, total };
    });
    expect(wrong).toEqual([]);
  },
);

test("the summary names an area that outweighs the first item", async () => {
  const { page } = await fixture(() => true, {}, 1, [["T3"]]);
  expect(page).toMatch(/Taken together, the 2 problems in the area <bdi[^>]*>Files</);
});

test("the summary names no item that nobody raised in the period", async () => {
  const { page } = await fixture(() => true, { periodDays: 1, periodEnd: "2025-01-02" }, 1, [["T1"], ["T2"]]);
  const summary = page.slice(0, page.indexOf("</section>"));
  expect([summary.includes(THEMES[0]), summary.includes(THEMES[1])]).toEqual([true, false]);
});

test("shares far apart with no trend are explained", () => {
  const span = { from: "2025-01-01", to: "2025-01-31" };
  const trend = {
    direction: "unclear",
    withheld: "volume",
    before: { count: 44, of: 1100 },
    now: { count: 33, of: 174 },
  };
  const props: any = {
    item: { themeIds: ["T1"], trend, contrasts: [], inPeriod: {} },
    analysis: { comparison: { before: span, now: span }, period: null, bursts: [] },
  };
  const page = renderToStaticMarkup(createElement(Claims, props));
  expect(page).toMatch(
    /No trend \(other feedback fell\).*19%.*4%.*grew mainly as other feedback fell, so no trend is claimed/,
  );
});
