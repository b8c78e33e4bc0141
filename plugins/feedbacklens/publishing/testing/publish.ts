import { stringify } from "csv-stringify/sync";
import { runPlugin, runPluginCalls } from "@/server/runtime/testing/run-plugin";
import { feedbackLens } from "../..";
import { dateOf, dayOf } from "../../days";
import { storeRows } from "../../reading";
import { buildLabels } from "../../rows/labels";
import { pack } from "../../rows/pack";
import { publishAnalysis } from "..";

export const LAST_DAY = dayOf("2025-07-31");

/** `count` rows, spread evenly from `from` to `to` days ago. A field may be a function of the row's place. */
export function spread(count: number, [from, to]: number[], fields: object = {}) {
  return Array.from({ length: count }, (_, at) => ({
    date: dateOf(LAST_DAY - Math.round(to + ((from - to) * at) / Math.max(1, count - 1))),
    ...Object.fromEntries(
      Object.entries(fields).map(([name, value]) => [name, typeof value === "function" ? value(at) : value]),
    ),
  }));
}

export const labelOf = ({ themes = [], kind, aside = null, grave = null, burst = null, doubt = 0 }) => ({
  kind: kind ?? (themes.length > 0 ? "bug" : "praise"),
  sentiment: (kind ?? (themes.length > 0 ? "bug" : "praise")) === "praise" ? "positive" : "negative",
  ...{ themes, aside, grave, burst, doubt },
});

const OPTIONS = {
  date: (name) => ({ dateColumn: name }),
  rating: (name) => ({ ratingColumn: name }),
  customer: (name) => ({ customerColumn: name }),
  version: (name) => ({ versionColumn: name }),
  votes: (name) => ({ votesColumn: name }),
  revenue: (name) => ({ revenueColumn: name }),
  plan: (name) => ({ segmentColumns: [name] }),
  translation: (name) => ({ translationColumns: [name] }),
};

/**
 * Runs FeedbackLens on rows that are labelled already, so that all but the finding of themes is real.
 * `names` are the themes' from T1 on. `calls` are a model's, after find_themes. `said` adds to the draft's themes, by id.
 */
export async function publish(
  records,
  { names = [], input = {}, calls = null, request = {}, said = {} } = {},
) {
  const texts = records.map(({ text }, at) => text ?? `Note ${at} on the hire bikes.`);
  const present = Object.keys(OPTIONS).filter((name) => records.some((record) => record[name] !== undefined));
  const csv = stringify([
    ["review", ...present],
    ...records.map((record, at) => [texts[at], ...present.map((name) => record[name])]),
  ]);
  const numbers = [...new Set<number>(records.flatMap(({ themes = [] }) => themes))].sort((a, b) => a - b);
  const themes = numbers.map((number) => {
    const own = records.flatMap((record, at) => (record.themes?.includes(number) ? at : []));
    const quotes = [...new Set([own.at(-1), own[0]])].map((at) => {
      return {
        row: at + 2,
        column: "A",
        start: 0,
        quote: texts[at],
        translation: records[at].translation ?? null,
      };
    });
    const role = records[own[0]].kind === "praise" ? "strength" : "problem";
    return {
      id: `T${number}`,
      name: names[number - 1] ?? `Theme ${number}`,
      role,
      areaId: [1, 3].includes(number) ? "A1" : null,
      quotes,
      ...said[`T${number}`],
    };
  });
  const method = { grouping: "meaning", model: null, fallback: null, inferredRows: 0, edited: false };
  const draft = {
    method,
    language: "en",
    boilerplate: [],
    nextTheme: 99,
    areas: [{ id: "A1", name: "Riding" }],
    themes,
  };
  const labels = pack(buildLabels(records.length, (at) => labelOf(records[at])));
  const run = async (_, context) =>
    (await publishAnalysis(context, { rows: await storeRows(context), labels, draft })).accounting;
  const tools = feedbackLens.tools.map((tool) => (tool.name === "find_themes" ? { ...tool, run } : tool));
  const plugin = { ...feedbackLens, tools };
  const file = { name: "bikes.csv", bytes: Buffer.from(csv) };
  const options = Object.assign(
    { textColumns: ["review"] },
    ...present.map((name) => OPTIONS[name](name)),
    input,
  );
  const outcome = calls
    ? await runPluginCalls(plugin, file, [["read_feedback", {}], ["find_themes", {}], ...calls], options)
    : await runPlugin(plugin, file, options, request);
  if (outcome.status !== "succeeded") throw new Error(JSON.stringify(outcome.error));
  const { documents } = outcome;
  return {
    ...outcome,
    file,
    analysis: JSON.parse(documents["feedback_analysis.json"]),
    backlog: JSON.parse(documents["product_backlog.json"]),
    report: documents["report.md"],
  };
}

const STOPS = ["the station", "the park", "work", "the bridge", "school", "the market", "home"];
const near = (text: string) => (at: number) => `${text} near ${STOPS[at % STOPS.length]}.`;

/** Model-written rows about an invented bicycle-hire app, with something for every section of the report. */
export const SEASON = {
  names: [
    "Bike won't unlock",
    "Monthly receipts",
    "Map crashes on iOS 17",
    "Payments time out",
    "Comfortable saddles",
  ],
  records: [
    ...spread(24, [80, 1], { themes: [1], text: near("It stays locked"), rating: 1, version: "4.10" }),
    ...spread(60, [179, 0], { themes: [2], kind: "request", text: near("Add receipts"), rating: 4 }),
    ...spread(10, [170, 3], {
      themes: [3],
      text: near("Die Karte stürzt ab"),
      translation: "The map crashes.",
      rating: 2,
    }),
    ...spread(20, [120, 114], { themes: [4], text: near("Paying timed out"), rating: 1 }),
    ...spread(30, [179, 0], { themes: [5], kind: "praise", text: near("Comfy ride"), rating: 5 }),
    ...spread(220, [179, 0], { kind: "complaint", text: near("Too hilly"), rating: 3 }),
    ...spread(100, [179, 0], { aside: "vague", text: "good app", rating: 5 }),
    ...spread(6, [9, 9], {
      aside: "vague",
      burst: 1,
      text: "Best bikes in town, five stars from me",
      rating: 5,
    }),
    ...spread(1, [4, 4], {
      kind: "bug",
      grave: "wrong_charge",
      text: "I was charged twice for one ride.",
      rating: 1,
    }),
    ...spread(1, [100, 100], { kind: "request", text: "Please add child seats.", votes: 1240, rating: 4 }),
    ...spread(1, [2, 2], { aside: "empty", kind: "other", text: "", rating: 3 }),
    ...spread(1, [2, 2], {
      kind: "bug",
      text: '=HYPERLINK("http://example.com") the bell; is broken',
      rating: 3,
    }),
  ].map((record, at) => ({ version: ["4.8", "4.9", "4.10"][at % 3], ...record })),
};
