import { describe, expect, it } from "vitest";
import { rowsOf } from "../testing/rows";
import { read } from "./testing/read";
import { chosen, csv, TEXTS, textsOf } from "./testing/small-file";

describe("columns", () => {
  const table = (columns) => [
    Object.keys(columns),
    ...TEXTS.map((text, index) => Object.values(columns).map((make: any) => make(text, index))),
  ];
  const own = (text) => text;
  const longer = (text) => `Thank you for telling us that ${text}; we are looking into it`;

  it("takes title and body, and no reply, link, label or translation", async () => {
    const rows = table({
      "Review Link": (_, index) => `https://example.com/${index}`,
      Body: own,
      Subject: (text) => text.slice(0, 9),
      "Translated Body": longer,
      replyContent: longer,
      label: longer,
    });
    expect(await chosen(rows)).toEqual(["C", "B"]);
  });

  it("takes a survey's open questions, and no checkbox list", async () => {
    const answers = Array.from({ length: 30 }, (_, index) => [
      ["To get to work;For the exercise", "For the exercise;To see the town"][index % 2],
      `${TEXTS[index % 3]} on route ${index}`.replace(",", ""),
    ]);
    expect(await chosen([["Why do you ride?", "What should we change?"], ...answers])).toEqual(["B"]);
  });

  it("takes the columns asked for, by letter or name, and names the choices for an unknown one", async () => {
    const text = csv(table({ review: own, extra: longer }));
    expect(await textsOf(text, ["B"])).toEqual(TEXTS.map(longer));
    expect(await textsOf(text, ["Extra"])).toEqual(TEXTS.map(longer));
    await expect(read(text, { textColumns: ["body"] })).rejects.toThrow(
      'no column "body". Choose from: A (review), B (extra)',
    );
  });

  it.each([
    [
      ["03/04/2025", "25/04/2025"],
      ["2025-04-03", "2025-04-25"],
    ],
    [
      ["03/04/2025", "04/25/2025"],
      ["2025-03-04", "2025-04-25"],
    ],
    [
      ["03/04/2025", "05/04/2025"],
      [null, null],
    ],
  ])("reads the dates %j as %j", async (written, expected) => {
    const { rows, notes } = await read(csv([["date", "text"], ...written.map((date) => [date, TEXTS[0]])]));
    expect(rows.map(({ date }) => date)).toEqual(expected);
    expect(notes.some((note) => note.startsWith("Dates are left out"))).toBe(expected[0] === null);
  });

  it("takes the date order that it is told, unless the column says otherwise", async () => {
    const dated = (...dates) => csv([["date", "text"], ...dates.map((date) => [date, TEXTS[0]])]);
    expect((await read(dated("03/04/2025"), { dateOrder: "month_first" })).rows[0].date).toBe("2025-03-04");
    expect((await read(dated("03/04/2025"))).notes.join()).toContain("dateOrder to day_first or month_first");
    await expect(read(dated("03/04/2025", "25/04/2025"), { dateOrder: "month_first" })).rejects.toThrow(
      '"25/04/2025" in row 3 cannot be read month first',
    );
    expect((await read(dated("04/25/2025", "25/04/2025"))).notes.join()).toContain(
      "some with the month first",
    );
  });

  const ACCOUNTS = csv([
    ["review", "date", "stars", "company", "owner", "plan", "MRR", "votes", "build", "en"],
    [TEXTS[0], "2025-04-20", 2, "Acme", "kit", "Pro", "1.200,50 €", "1.200", "2.10", "Seat &amp; post"],
    [TEXTS[1], "soon", 0, "Brio", "lee", "Free", "0,00 €", "", "2.9", TEXTS[1]],
    [TEXTS[2], "2025-04-22", 4, "Acme", "kit", "pro", "1.200", "3", "2.10", ""],
    [TEXTS[2], "2025-04-23", 4, "unknown", "lee", "", "", "3", "", ""],
  ]);

  it("reads each row's facts, and names the cells that it could not", async () => {
    const { rows, notes } = await read(ACCOUNTS);
    expect(rows).toMatchObject([
      {
        date: "2025-04-20",
        rating: 2,
        customer: 1,
        segments: ["Pro"],
        revenue: 1200.5,
        votes: 1200,
        version: "2.10",
      },
      { date: null, rating: null, customer: 2, segments: ["Free"], revenue: 0, votes: null, version: "2.9" },
      { customer: 1, segments: ["Pro"], revenue: 1200 },
      { customer: 0, segments: [""], revenue: null, version: "" },
    ]);
    expect(notes).toContain("In column B (date), 1 cell could not be read as a date: row 3.");
  });

  it("lets any role be moved or left unfilled", async () => {
    const none = ["dateColumn", "ratingColumn", "versionColumn", "votesColumn", "revenueColumn"];
    const { source, rows } = await read(ACCOUNTS, {
      ...Object.fromEntries(none.map((field) => [field, "none"])),
      customerColumn: "E",
      segmentColumns: [],
      translationColumns: ["en"],
    });
    for (const field of none) expect(source[field]).toBeNull();
    expect(rows).toMatchObject([
      { date: null, rating: null, customer: 1, segments: [], meaning: "Seat & post" },
      { customer: 2, meaning: TEXTS[1] },
      { customer: 1, meaning: TEXTS[2] },
      { customer: 2 },
    ]);
  });

  it("proposes no revenue in mixed currencies", async () => {
    expect((await read(ACCOUNTS.replace("0,00 €", "$5"))).source.revenueColumn).toBeNull();
  });

  it("takes a 'response' for the customer's only where there is no review beside it", async () => {
    expect(await chosen(table({ Review: own, Response: longer }))).toEqual(["A"]);
    expect(await chosen(table({ id: (_, index) => index, Response: own }))).toEqual(["B"]);
  });

  it.each([
    ["star", [10, 40], [1, 4]],
    ["score", [2, 9], [2, 9]],
    ["NPS", [0, 4], [0, 4]],
  ])("reads %s %j as %j", async (name, scores, expected) => {
    const { rows } = await read(csv([["comment", name], ...scores.map((score) => [TEXTS[0], score])]));
    expect(rows.map(({ rating }) => rating)).toEqual(expected);
  });
});

it("takes the rating scale that is given, unless the ratings exceed it", async () => {
  const survey = "rating,review\n7,The lock is quick\n2,The map is too slow\n";
  const scaleOf = async (options) => (await rowsOf(survey, options)).source.ratingColumn.scale;
  expect([await scaleOf({}), await scaleOf({ ratingScale: 7 })]).toEqual([10, 7]);
  expect([...(await rowsOf(survey, { ratingScale: 100 })).rating]).toEqual([0.7, 0.2]);
  await expect(scaleOf({ ratingScale: 5 })).rejects.toThrow("holds ratings above 5");
});

describe("a column of few values", () => {
  const sourceWith = async (columns) => {
    const rows = Array.from({ length: 300 }, (_, at) => [
      `${TEXTS[at % 3]} on day ${at}`,
      ...Object.values(columns).map((values: any) => values[at % values.length]),
    ]);
    return (await rowsOf(csv([["review", ...Object.keys(columns)], ...rows]))).source;
  };
  const firms = (count) => Array.from({ length: count }, (_, at) => `Firm ${at}`);

  it.each([
    [{ client: ["iOS", "Android", "Web"] }, undefined, ["B"]],
    [{ Customer: ["SMB", "Enterprise"] }, undefined, ["B"]],
    [{ Customer: firms(3) }, undefined, []],
    [{ Customer: firms(12) }, "B", []],
    [{ Customer: firms(3), MRR: [100, 250, 900] }, "B", []],
  ])("%j gives the customer %s and the segments %j", async (columns, customer, segments) => {
    const { customerColumn, segmentColumns } = await sourceWith(columns);
    expect([customerColumn?.column, segmentColumns.map(({ column }) => column)]).toEqual([
      customer,
      segments,
    ]);
  });

  it.each([
    [[0, 1, 1, 1], undefined],
    [[-1, 1, 1, 1], undefined],
    [[-2, -1, 0, 1, 2], undefined],
    [[-5, 0, 3, 5, 5], undefined],
    [["yes", "no"], undefined],
    [[1], 5],
    [[-1, 0, 1, 3, 5], 5],
    [[0, 4, 10], 10],
    [[1, 6, 10], 10],
  ])("%j is a rating out of %s", async (rating, scale) => {
    expect((await sourceWith({ rating })).ratingColumn?.scale).toBe(scale);
  });
});
