import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { InputError } from "@/server/runtime/contract";
import { readRows } from ".";
import { LIMITS } from "./limits";
import { read } from "./testing/read";

const TEXTS = ["The seat is loose, again", "No bikes near the station", "Brakes squeak on every hill"];
const HEADER = ["id", "review", "rating", "date"];
const ROWS = TEXTS.map((text, index) => [index + 1, text, index + 2, `2025-04-2${index}`]);
const csv = (rows, options = {}) => stringify(rows, options);
const CLEAN = csv([HEADER, ...ROWS]);
const textsOf = async (text, textColumns?, name?) =>
  (await read(text, { textColumns }, name)).rows.map((row) => row.text);
const chosen = async (rows) => (await read(csv(rows))).source.textColumns.map(({ column }) => column);

describe("files as people save them", () => {
  it.each([
    ["clean", CLEAN, [2, 3, 4]],
    ["semicolons", csv([HEADER, ...ROWS], { delimiter: ";" }), [2, 3, 4]],
    ["tabs", csv([HEADER, ...ROWS], { delimiter: "\t" }), [2, 3, 4]],
    ["pipes", csv([HEADER, ...ROWS], { delimiter: "|" }), [2, 3, 4]],
    ["a sep= line", `sep=;\r\n${csv([HEADER, ...ROWS], { delimiter: ";" })}`, [2, 3, 4]],
    ["old Mac line ends", CLEAN.replaceAll("\n", "\r"), [2, 3, 4]],
    ["a byte-order mark", `\uFEFF${CLEAN}`, [2, 3, 4]],
    ["title rows", `Spring feedback\nExported,2025-05-01\n\n${CLEAN}`, [5, 6, 7]],
    [
      "padding",
      csv([[], ["", ...HEADER, ""], ...ROWS.map((row) => ["", ...row, ""]), ["", "", ""]]),
      [3, 4, 5],
    ],
    ["a blank line", csv([HEADER, ROWS[0], [], ROWS[1], ROWS[2]]), [2, 4, 5]],
    ["a repeated header", csv([HEADER, ROWS[0], HEADER, ROWS[1], ROWS[2]]), [2, 4, 5]],
    ["a total", `${CLEAN}Total,,9,\n`, [2, 3, 4]],
    ["a total too large for a rating", `${CLEAN}Total,,4000,\n`, [2, 3, 4]],
    ["a rule under the header", csv([HEADER, ["--", "---", "-", ""], ...ROWS]), [3, 4, 5]],
    ["a row of units", csv([HEADER, ["", "", "(stars)", ""], ...ROWS]), [3, 4, 5]],
    [
      "groups above the names",
      csv([["id", "Feedback", "", "Time"], ["", ...HEADER.slice(1)], ...ROWS]),
      [3, 4, 5],
    ],
    ["a notice", `${CLEAN}\nOnly the newest rows are included\n`, [2, 3, 4]],
    [
      "repeated and blank names",
      csv([[...HEADER, "id", ""], ...ROWS.map((row) => [...row, 7, 8])]),
      [2, 3, 4],
    ],
    ["ragged rows", csv([[...HEADER, "tag"], [...ROWS[0], "x"], ROWS[1], ROWS[2]]), [2, 3, 4]],
  ])("reads a file with %s", async (_, text, numbers) => {
    expect((await read(text)).rows.map(({ row, text, rating, date }) => [row, text, rating, date])).toEqual(
      ROWS.map(([, ...cells], index) => [numbers[index], ...cells]),
    );
  });

  it("counts a cell with line breaks as one row", async () => {
    const { rows } = await read('id,text\n1,"First line\nand a second"\n2,Another one here\n');
    expect(rows.map(({ row, text }) => [row, text])).toEqual([
      [2, "First line\nand a second"],
      [3, "Another one here"],
    ]);
  });

  it("keeps stray quotes", async () => {
    const texts = ['The 26" wheel wobbles', '"Fast" is not the word'];
    expect(await textsOf(`id,text\n1,${texts[0]}\n2,${texts[1]}\n`)).toEqual(texts);
  });

  it.each([
    'id,text\n1,fine\n2,"never closed\n3,swallowed\n',
    'id,text\n1,fine\n2,"never closed\n3,swallowed\n4,"a later, quoted cell"\n',
  ])("refuses an unclosed quote by its row", async (text) => {
    await expect(read(text)).rejects.toThrow(/^Row 3 opens a quotation mark/);
  });

  it("reads tab-separated text that does not quote", async () => {
    expect(await textsOf('id\ttext\n1\t"Slow start\n2\tNo lights\n')).toEqual(['"Slow start', "No lights"]);
  });

  it("keeps unquoted commas in a single column, with or without a header", async () => {
    const texts = ["Slow, heavy, and dear", "No lights at night", "Fine, I suppose"];
    expect(await textsOf(`Feedback\n${texts.join("\n")}`)).toEqual(texts);
    expect(await textsOf(texts.join("\n"))).toEqual(texts);
  });

  it("keeps unquoted commas in a last column, and analyses no row whose cells they shift", async () => {
    expect((await textsOf("id,text\n1,Slow, heavy, and dear\n2,No lights\n"))[0]).toBe(
      "Slow, heavy, and dear",
    );
    const { rows, notes } = await read("id,text,rating\n1,Slow, heavy,2\n2,No lights,3\n");
    expect(rows.map(({ unreadable }) => unreadable)).toEqual([true, false]);
    expect(notes.join()).toContain("more cells than the header: row 2");
  });

  it("keeps the first row of a table with no header", async () => {
    const { rows, notes } = await read(csv(ROWS));
    expect(rows.map(({ row, text }) => [row, text])).toEqual(TEXTS.map((text, index) => [index + 1, text]));
    expect(notes.join()).toContain("No header row");
  });

  it("does not take a labelled row for the header", async () => {
    const rows = [
      ["Kategorie", "Freitext"],
      ["praise", "The bell is lovely"],
      ["complaint", "The seat is too hard"],
    ];
    expect(await textsOf(csv(rows, { quoted: true }))).toEqual([
      "The bell is lovely",
      "The seat is too hard",
    ]);
  });

  it.each([
    "Total waste of money",
    "Total garbage",
    "Average",
    "Exported rides lose their maps",
    "Downloaded on Monday and it is broken",
  ])("does not take a last review, %j, for a footer", async (last) => {
    expect(await textsOf(`review\nNo lights at night\n${last}`)).toHaveLength(2);
    expect(await textsOf(`review,rating\nNo lights at night,2\n${last},3`)).toHaveLength(2);
  });

  it.each(["Dark mode", "Why so slow?", "Great reviews", '"Fast is not the word', "太慢"])(
    "keeps %j, the first of some pasted lines",
    async (first) => {
      expect(await textsOf(`\uFEFF${first}\n\n${TEXTS.join("\n")}`, undefined, "pasted.txt")).toEqual([
        first,
        ...TEXTS,
      ]);
    },
  );

  it("reads cells pasted from a spreadsheet", async () => {
    const texts = ["First line\nand a second", ...TEXTS];
    for (const rows of [texts.map((text) => [text]), texts.map((text) => ["2025-04-20", text, 4])]) {
      expect(await textsOf(csv(rows, { delimiter: "\t" }), undefined, "pasted.txt")).toEqual(texts);
    }
  });

  it("takes the header row and the encoding that it is told", async () => {
    expect((await read(`review\n${TEXTS[1]}`, { headerRow: 0 })).rows).toHaveLength(2);
    expect((await read(`Spring\n${TEXTS[1]}`, { headerRow: 1 })).rows).toHaveLength(1);
    const { rows } = await read(iconv.encode("text\nDéçu", "macintosh"), { encoding: "macintosh" });
    expect(rows[0].text).toBe("Déçu");
    await expect(read(CLEAN, { encoding: "klingon" })).rejects.toThrow('"klingon" is not an encoding');
  });

  it.each(["utf8", "utf16", "gb18030"])(
    "loses nothing between the pieces of a long %s file",
    async (encoding) => {
      const texts = Array.from(
        { length: 9_000 },
        (_, index) => `第${index}次"骑行"\r\n车锁打不开${"😀".repeat(20 + (index % 7))}`,
      );
      const text = csv([["id", "text"], ...texts.entries()], { record_delimiter: "\r\n" });
      expect(await textsOf(iconv.encode(text, encoding))).toEqual(texts);
    },
  );

  it("goes by the whole of a file that is longer than its head", async () => {
    const rows = Array.from({ length: 60_000 }, () => ["03/04/2025", 3, "The same thing again. ".repeat(4)]);
    const text = csv([
      ["date", "score", "text"],
      ...rows,
      ["25/04/2025", 9, "Très déçu, l’appli plante dès l’ouverture"],
    ]);
    const { rows: all } = await read(iconv.encode(text, "win1252"));
    expect([all[0].date, all.at(-1)?.text]).toEqual([
      "2025-04-03",
      "Très déçu, l’appli plante dès l’ouverture",
    ]);
  });

  it.each([
    [
      "Qualtrics",
      [
        ["StartDate", "Q1"],
        ["Start Date", "What should we change?"],
        ['{"ImportId":"startDate"}', '{"ImportId":"QID1_TEXT"}'],
      ],
    ],
    [
      "SurveyMonkey",
      [
        ["Start Date", "What should we change?"],
        ["", "Open-Ended Response"],
      ],
    ],
  ])("reads the header rows of %s", async (_, headers) => {
    const { source, rows } = await read(
      csv([...headers, ...TEXTS.map((text) => ["2025-04-20 10:00:00", text])]),
    );
    expect(source.textColumns).toEqual([{ column: "B", name: "What should we change?" }]);
    expect(rows.map(({ row }) => row - headers.length)).toEqual([1, 2, 3]);
  });

  it("gives back whatever a CSV writer wrote", async () => {
    const unit = fc.constantFrom(..."ab ,;|\t\"'\n=", "\r\n", "é", "慢", "😀");
    const cell = fc.string({ unit, maxLength: 20 }).map((text) => `${text}é慢`);
    const dialect = fc.record({
      delimiter: fc.constantFrom(",", ";", "\t", "|"),
      record_delimiter: fc.constantFrom("\n", "\r\n", "\r"),
      quoted: fc.boolean(),
      quoted_match: fc.constant(/[\r\n]/),
      bom: fc.constant(true),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(cell, { minLength: 1, maxLength: 12 }), dialect, async (texts, options) => {
        const { rows } = await read(
          csv([["id", "text", "rating"], ...texts.map((text, id) => [id, text, 3])], options),
        );
        expect(rows.map(({ row, text, rating }) => [row, text, rating])).toEqual(
          texts.map((text, index) => [index + 2, text.trim(), 3]),
        );
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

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

describe("refusals", () => {
  it.each(
    [
      ["", /is empty/],
      ["id,review\n", /header but no rows/],
      [",,\n,,\n", /has no rows/],
      ["id,amount\n1,20\n2,30\n", /No column .* looks like written feedback/],
      ['[{"text": "No lights"}]', /JSON/],
      [`id,text\n1,${"word ".repeat(LIMITS.cellCharacters / 4)}`, /Row 2 has a cell of more than/],
      [`text${",x".repeat(LIMITS.columns)}\n`.repeat(2), /more than 5,000 columns/],
      [`text\n${"Bad\n".repeat(LIMITS.rows + 1)}`, /more than 1,048,576 rows/],
    ].map(([text, message]) => ({ text, message })),
  )("refuses with $message", async ({ text, message }) => {
    await expect(read(text)).rejects.toThrow(
      expect.objectContaining({ code: new InputError().code, message: expect.stringMatching(message) }),
    );
  });

  it("refuses an endless row or quotation, and a file past the size limit", async () => {
    await expect(read(`id,text\n1,${"word ".repeat(1_000_000)}`)).rejects.toThrow(
      "Row 2 is longer than 4 MB",
    );
    await expect(read(`id,text\n1,"${"word\n".repeat(1_000_000)}`)).rejects.toThrow(
      "Row 2 opens a quotation",
    );
    const source = { name: "big.csv", sha256: "", bytes: new Uint8Array(LIMITS.megabytes * 2 ** 20 + 1) };
    await expect(readRows(source, {})).rejects.toThrow("more than 256 MB");
  });

  it("reads any text, or refuses it with a reason", async () => {
    const unit = fc.constantFrom(
      ...',;\t"\n\r 1',
      "text",
      "date",
      "3/4/25",
      "Total",
      "No lights",
      "慢",
      "sep=",
    );
    await fc.assert(
      fc.asyncProperty(fc.string({ unit, maxLength: 40 }), async (text) => {
        await read(`\uFEFF${text}`).catch((error) => expect(error).toBeInstanceOf(InputError));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
