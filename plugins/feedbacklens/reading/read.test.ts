import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "@/server/runtime/contract";
import { fileOf, read } from "../testing/feedback";
import { previewTask } from "./preview";
import { LIMITS } from "./records";
import { parseDate, parseNumber } from "./values";

const TEXTS = ["The seat is loose, again", "No bikes near the station", "Brakes squeak on every hill"];
const HEADER = ["id", "review", "rating", "date"];
const ROWS = TEXTS.map((text, index) => [index + 1, text, index + 2, `2025-04-2${index}`]);
const csv = (rows, options = {}) => stringify(rows, options);
const CLEAN = csv([HEADER, ...ROWS]);
const textsOf = (text, columns?) => read(text, columns).rows.map((row) => row.text);
const chosen = (rows) => read(csv(rows)).source.textColumns.map(({ column }) => column);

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
    ["a notice", `${CLEAN}\nOnly the newest rows are included\n`, [2, 3, 4]],
    [
      "repeated and blank names",
      csv([[...HEADER, "id", ""], ...ROWS.map((row) => [...row, 7, 8])]),
      [2, 3, 4],
    ],
    ["ragged rows", csv([[...HEADER, "tag"], [...ROWS[0], "x"], ROWS[1], ROWS[2]]), [2, 3, 4]],
  ])("reads a file with %s", (_, text, numbers) => {
    expect(read(text).rows.map(({ row, text, rating, date }) => [row, text, rating, date])).toEqual(
      ROWS.map(([, ...cells], index) => [numbers[index], ...cells]),
    );
  });

  it("counts a cell with line breaks as one row", () => {
    const { rows } = read('id,text\n1,"First line\nand a second"\n2,Another one here\n');
    expect(rows.map(({ row, text }) => [row, text])).toEqual([
      [2, "First line\nand a second"],
      [3, "Another one here"],
    ]);
  });

  it("keeps stray quotes", () => {
    const texts = ['The 26" wheel wobbles', '"Fast" is not the word'];
    expect(textsOf(`id,text\n1,${texts[0]}\n2,${texts[1]}\n`)).toEqual(texts);
  });

  it.each([
    'id,text\n1,fine\n2,"never closed\n3,swallowed\n',
    'id,text\n1,fine\n2,"never closed\n3,swallowed\n4,"a later, quoted cell"\n',
  ])("refuses an unclosed quote by its row", (text) => {
    expect(() => read(text)).toThrow(/^Row 3 opens a quotation mark/);
  });

  it("reads tab-separated text that does not quote", () => {
    expect(textsOf('id\ttext\n1\t"Slow start\n2\tNo lights\n')).toEqual(['"Slow start', "No lights"]);
  });

  it("keeps unquoted commas in a single column, with or without a header", () => {
    const texts = ["Slow, heavy, and dear", "No lights at night", "Fine, I suppose"];
    expect(textsOf(`Feedback\n${texts.join("\n")}`)).toEqual(texts);
    expect(textsOf(texts.join("\n"))).toEqual(texts);
  });

  it("keeps unquoted commas in a last column, and analyses no row whose cells they shift", () => {
    expect(textsOf("id,text\n1,Slow, heavy, and dear\n2,No lights\n")[0]).toBe("Slow, heavy, and dear");
    const { rows, notes } = read("id,text,rating\n1,Slow, heavy,2\n2,No lights,3\n");
    expect(rows.map(({ unreadable }) => unreadable)).toEqual([true, false]);
    expect(notes.join()).toContain("more cells than the header: row 2");
  });

  it("keeps the first row of a table with no header", () => {
    const { rows, notes } = read(csv(ROWS));
    expect(rows.map(({ row, text }) => [row, text])).toEqual(TEXTS.map((text, index) => [index + 1, text]));
    expect(notes.join()).toContain("No header row");
  });

  it("does not take a labelled row for the header", () => {
    const rows = [
      ["Kategorie", "Freitext"],
      ["praise", "The bell is lovely"],
      ["complaint", "The seat is too hard"],
    ];
    expect(textsOf(csv(rows, { quoted: true }))).toEqual(["The bell is lovely", "The seat is too hard"]);
  });

  it("does not take a last review for a footer", () => {
    expect(textsOf("review\nNo lights at night\nTotal waste of money")).toHaveLength(2);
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
  ])("reads the header rows of %s", (_, headers) => {
    const { source, rows } = read(csv([...headers, ...TEXTS.map((text) => ["2025-04-20 10:00:00", text])]));
    expect(source.textColumns).toEqual([{ column: "B", name: "What should we change?" }]);
    expect(rows.map(({ row }) => row - headers.length)).toEqual([1, 2, 3]);
  });

  it("gives back whatever a CSV writer wrote", () => {
    const unit = fc.constantFrom(..."ab ,;|\t\"'\n=", "\r\n", "é", "慢", "😀");
    const cell = fc.string({ unit, maxLength: 20 }).map((text) => `${text}é慢`);
    const dialect = fc.record({
      delimiter: fc.constantFrom(",", ";", "\t", "|"),
      record_delimiter: fc.constantFrom("\n", "\r\n", "\r"),
      quoted: fc.boolean(),
      quoted_match: fc.constant(/[\r\n]/),
      bom: fc.constant(true),
    });
    fc.assert(
      fc.property(fc.array(cell, { minLength: 1, maxLength: 12 }), dialect, (texts, options) => {
        const { rows } = read(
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

  it("takes title and body, and no reply, link, label or translation", () => {
    const rows = table({
      "Review Link": (_, index) => `https://example.com/${index}`,
      Body: own,
      Subject: (text) => text.slice(0, 9),
      "Translated Body": longer,
      replyContent: longer,
      label: longer,
    });
    expect(chosen(rows)).toEqual(["C", "B"]);
  });

  it("takes a survey's open questions, and no checkbox list", () => {
    const answers = Array.from({ length: 30 }, (_, index) => [
      ["To get to work;For the exercise", "For the exercise;To see the town"][index % 2],
      `${TEXTS[index % 3]} on route ${index}`.replace(",", ""),
    ]);
    expect(chosen([["Why do you ride?", "What should we change?"], ...answers])).toEqual(["B"]);
  });

  it("takes the columns asked for, by letter or name, and names the choices for an unknown one", () => {
    const text = csv(table({ review: own, extra: longer }));
    expect(textsOf(text, ["B"])).toEqual(TEXTS.map(longer));
    expect(textsOf(text, ["Extra"])).toEqual(TEXTS.map(longer));
    expect(() => read(text, ["body"])).toThrow('no column "body". Choose from: A (review), B (extra)');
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
  ])("reads the dates %j as %j", (written, expected) => {
    const { rows, notes } = read(csv([["date", "text"], ...written.map((date) => [date, TEXTS[0]])]));
    expect(rows.map(({ date }) => date)).toEqual(expected);
    expect(notes.some((note) => note.startsWith("Dates are left out"))).toBe(expected[0] === null);
  });

  it.each([
    "2021-01-23T23:59:00-08:00",
    "23/Jan/21 10:38 AM",
    "Jan 23, 2021",
    " 23 janvier 2021",
    "2021年1月23日",
    "1611398280000",
    "44219",
  ])("reads %s as a date", (cell) => expect(parseDate(cell, true)).toBe("2021-01-23"));

  it("reads ratings as they are written", () => {
    expect(["4", "3,5", "4/5", "4 stars", "★★★☆☆", "５", "n/a"].map(parseNumber)).toEqual([
      4,
      3.5,
      4,
      4,
      3,
      5,
      null,
    ]);
    expect(read("comment,star\nNo lights,10\nLoose seat,40\n").rows.map(({ rating }) => rating)).toEqual([
      1, 4,
    ]);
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
      [`text\n${`${"word ".repeat(19_000)}\n`.repeat(280)}`, /more than 25 MB in its text columns/],
      [`text\n${"No lights\n".repeat(LIMITS.rows + 1)}`, /more than 200,000 rows/],
    ].map(([text, message]) => ({ text, message })),
  )("refuses with $message", ({ text, message }) => {
    expect(() => read(text)).toThrow(
      expect.objectContaining({ code: new InputError().code, message: expect.stringMatching(message) }),
    );
  });

  it("previews a file with no text column, so that the user can choose one", async () => {
    const source = { ...fileOf("id,status\n1,open\n2,closed\n"), sha256: "" };
    expect((await previewTask.run({ source })).problem).toMatch(/Choose the text columns/);
    expect(await previewTask.run({ source, textColumns: ["B"] })).toMatchObject({
      summary: "2 rows, 2 columns",
      problem: null,
      choices: {
        textColumns: [
          { value: "A", selected: false },
          { value: "B", selected: true },
        ],
      },
      excerpt: { rows: [{ row: 2, cells: ["1", "open"] }, { row: 3 }] },
    });
  });
});
