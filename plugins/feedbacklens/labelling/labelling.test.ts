import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { computeInline } from "@/server/runtime/testing/memory-runtime";
import { dateOf } from "../days";
import { seededRandom } from "../random";
import { labelAt, unpackLabels } from "../rows/labels";
import { pack } from "../rows/pack";
import { rowsOf } from "../testing/rows";
import { extendLesson } from "./extend";
import { survey } from "./survey";

const random = seededRandom();
const pick = (options) => options[Math.floor(random() * options.length)];
const FILLER =
  "today honestly downtown again yesterday mostly sadly there weekly outside lately twice near home work station".split(
    " ",
  );
const padded = (text) => `${text} ${pick(FILLER)} ${pick(FILLER)} ${pick(FILLER)}`;
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const tableOf = (rows) =>
  rowsOf(
    stringify([
      ["date", "rating", "review"],
      ...rows.map(([day, rating, text]) => [dateOf(20_000 + day), rating, text]),
    ]),
  );
const everyday = (ratings = [1, 4, 5, 5, 5]) =>
  times(200, (day) => [
    day,
    pick(ratings),
    padded(pick(["Nice bikes", "Handy for commuting", "The bell is loose"])),
  ]);

describe("bursts", () => {
  const PASTED = "Earn money from your sofa with the rewards club, join my team now and get a welcome bonus";
  const burstsIn = async (planted, ratings) => {
    const { bursts } = survey(await tableOf([...planted, ...everyday(ratings)]), false);
    return {
      planted: [...bursts.subarray(0, planted.length)],
      others: bursts.subarray(planted.length).filter(Boolean).length,
    };
  };

  it.each([
    ["nearly the same long text within days", times(8, (at) => [50 + at, 5, `${PASTED} ${FILLER[at]}`]), 1],
    [
      "a sudden run of top ratings with a catchphrase",
      times(40, (at) => [90 + (at % 2), 5, padded("Green mobility pioneer")]),
      1,
    ],
    ["a stock phrase that recurs over months", times(8, (at) => [25 * at, 5, PASTED]), 0],
    ["many short reports of one outage", times(40, () => [90, 1, "Cannot log in since the update"]), 0],
    [
      "a run of top ratings in the usual words",
      times(40, () => [90, 5, padded(pick(["Nice bikes", "Handy for commuting"]))]),
      0,
    ],
  ])("%s", async (_, planted, burst) => {
    expect(await burstsIn(planted)).toEqual({ planted: planted.map(() => burst), others: 0 });
  });

  it("a run of top ratings in any words, for a product that seldom gets one", async () => {
    const planted = times(40, () => [90, 5, padded(pick(["Nice bikes", "Handy for commuting"]))]);
    expect(await burstsIn(planted, [1, 1, 2, 3, 5])).toMatchObject({ planted: planted.map(() => 1) });
  });

  it.each([
    ["a month of praise around an outage", times(600, (at) => at % 30), (day) => day >= 12 && day < 15],
    ["praise that comes in weekly batches", times(600, (at) => 7 * (at % 12)), (day) => day === 35],
  ])("not %s", async (_, days, isDown) => {
    const rows = days.map((day) =>
      isDown(day) ? [day, 1, padded("Cannot log in")] : [day, 5, padded(pick(["Nice bikes", "Handy"]))],
    );
    expect(survey(await tableOf(rows), false).bursts.filter(Boolean)).toHaveLength(0);
  });

  it("are all found, however many, and left out only when the user says so", async () => {
    const word = () => times(6, () => pick("abcdefghijklmnopqrstuvwxyz")).join("");
    const pasted = times(70, () => times(15, word).join(" "));
    const rows = await tableOf([...times(420, (at) => [at % 70, 3, pasted[at % 70]]), ...everyday()]);
    expect([false, true].map((exclude) => survey(rows, exclude).candidates.length)).toEqual([620, 200]);
  });
});

describe("the rows that a lesson leaves", () => {
  const problem = (themes) => ({ kind: "bug", sentiment: "negative", themes, aside: null });
  const KINDS_OF_ROW = [
    [["The lock is jammed", "Jammed lock on the bike", "车锁打不开"], problem([3])],
    [["The map crashes", "Crashes whenever I open the map"], problem([7])],
    [["The lock is jammed and the map crashes"], problem([3, 7])],
    [["Great", "Lovely app"], { kind: "praise", sentiment: "positive", themes: [], aside: "vague" }],
  ];

  it("keep the kind of their words, though every five-star row that it saw was praise", async () => {
    const taught = times(600, (at) =>
      at % 10 === 0
        ? [
            [0, 3, padded("Great bikes, add baskets")],
            { ...problem([]), kind: "request", sentiment: "neutral" },
          ]
        : [[0, 5, padded("Great bikes")], { ...problem([]), kind: "praise", sentiment: "positive" }],
    );
    const others = times(50, () => [0, 5, padded("Great bikes, add baskets")]);
    const rows = await tableOf([...taught.map(([row]) => row), ...others]);
    const lesson = {
      draft: { method: {}, themes: [] },
      labels: new Map(taught.map(([, label], at) => [at, label])),
    };
    const { labels } = await extendLesson(
      { compute: computeInline, progress() {} },
      { rows: pack(rows), survey: survey(rows, false), lesson },
    );
    expect(others.map((_, at) => labelAt(unpackLabels(labels), 600 + at).kind)).toEqual(
      others.map(() => "request"),
    );
  });

  it("are labelled as it labelled their like, across shards, with every theme that they raise", async () => {
    const truths = times(2_500, () => pick(KINDS_OF_ROW));
    const rows = await tableOf([...truths.map(([texts]) => [0, 3, padded(pick(texts))]), [0, 3, ""]]);
    const draft = { method: {}, themes: [3, 7].map((number) => ({ id: `T${number}`, role: "problem" })) };
    const lesson = { draft, labels: new Map(times(600, (index) => [index, truths[index][1]])) };
    const extended = await extendLesson(
      { compute: computeInline, progress() {} },
      { rows: pack(rows), survey: survey(rows, false), lesson },
      1_000,
    );

    const labels = unpackLabels(extended.labels);
    const right = truths.filter(([, truth], index) => {
      const { kind, sentiment, themes, aside } = labelAt(labels, index);
      return JSON.stringify({ kind, sentiment, themes: themes.sort(), aside }) === JSON.stringify(truth);
    });
    expect(right.length / truths.length).toBeGreaterThan(0.95);
    expect(labelAt(labels, truths.length).aside).toBe("empty");
    expect(extended.draft.method.inferredRows).toBe(truths.length - 600);
  });
});
