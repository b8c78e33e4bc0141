import { randomBytes } from "node:crypto";
import { gzipSync, strToU8, zipSync } from "fflate";
import { expect, it } from "vitest";
import { read } from "./testing/read";
import { edited, workbookOf } from "./testing/workbook";

const reviews = (...texts) => [["review", "rating"], ...texts.map((text) => [text, 2])];
const SMALL = await workbookOf({ Reviews: reviews("No lights at night") });
const withRow = (row: string) =>
  edited(SMALL, "xl/worksheets/sheet1.xml", (xml) => xml.replace("</sheetData>", `${row}</sheetData>`));

it("names rows and columns as the sheet shows them, and reads its dates and numbers", async () => {
  const { source, rows } = await read(
    await workbookOf({
      Reviews: [
        [],
        [null, "date", "review", "rating", "MRR"],
        [null, new Date("2025-04-03T23:59:00Z"), " No lights\nat night", 0.1 + 4.2, 33.333],
        [],
        [null, new Date("2025-05-04"), "The seat is loose", 2, 1200],
      ],
    }),
  );
  expect(source.textColumns).toEqual([{ column: "C", name: "review" }]);
  expect(rows).toMatchObject([
    { row: 3, date: "2025-04-03", text: "No lights\nat night", rating: 4.3, revenue: 33.333 },
    { row: 5, date: "2025-05-04", rating: 2, revenue: 1200 },
  ]);
});

it("takes the visible sheet with the most feedback, or the one asked for", async () => {
  const sheets = await workbookOf({
    About: [
      ["This export was made for the spring review."],
      ["Ask the support team about it."],
      ["Do not share it."],
    ],
    Old: reviews("a b", "c d", "e f"),
    April: reviews("No lights at night"),
    May: reviews("The seat is loose", "The bell is gone"),
  });
  const file = edited(sheets, "xl/workbook.xml", (xml) =>
    xml.replace('name="Old"', 'name="Old" state="hidden"'),
  );
  const { source, notes } = await read(file);
  expect(source.layout.sheet).toBe("May");
  expect(notes).toContain('Reading sheet "May", and not "About", "Old", "April".');
  expect((await read(file, { sheet: "april" })).rows).toMatchObject([{ text: "No lights at night" }]);
  await expect(read(file, { sheet: "June" })).rejects.toThrow("Choose from: About, Old, April, May");
});

it("passes over a formatted cell in the sheet's far corner", async () => {
  expect((await read(withRow('<row r="1048576"><c r="XFD1048576" s="0"/></row>'))).rows).toHaveLength(1);
});

it("goes by a file's bytes, not its name", async () => {
  expect((await read(SMALL, {}, "export.csv")).rows).toHaveLength(1);
  expect((await read("review\tstars\nNo lights\t2", {}, "export.xls")).rows).toHaveLength(1);
});

/** Saves the test from deflating hundreds of megabytes. */
function declaringAHugePart() {
  const zip = Buffer.from(zipSync({ "xl/workbook.xml": randomBytes(300_000) }));
  zip.writeUInt32LE(257 * 2 ** 20, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

const holding = (path: string) => zipSync({ [path]: strToU8("x") });

it.each([
  [
    "old.xls",
    Buffer.from("d0cf11e0a1b11ae10000", "hex"),
    "is an old Office file (.xls) or a workbook with a password",
  ],
  ["calc.ods", holding("content.xml"), "is an OpenDocument file (.ods). Open it, save it as .xlsx or CSV"],
  ["fast.xlsb", holding("xl/workbook.bin"), "is a binary Excel workbook"],
  ["mac.numbers", holding("Index/Document.iwa"), "is a Numbers file"],
  ["notes.docx", holding("word/document.xml"), "is a Word document"],
  ["export.zip", holding("reviews.csv"), "is a zip archive. Unzip it"],
  ["export.gz", gzipSync(strToU8("review\nNo lights")), "is a binary file"],
  ["report.pdf", Buffer.from("%PDF-1.7\n"), "is a PDF"],
  ["cut.xlsx", SMALL.subarray(0, 600), "is damaged or was cut short"],
  [
    "long.xlsx",
    withRow('<row r="250001"><c r="A250001"><v>1</v></c></row>'),
    "has a sheet of more than 250,000 rows",
  ],
  ["huge.xlsx", declaringAHugePart(), "unzips to more than 256 MB"],
  [
    "sparse.xlsx",
    withRow('<row r="9000"><c r="XFD9000"><v>1</v></c></row>'),
    "spans more than 30,000,000 cells",
  ],
])("refuses %s by name", async (name, bytes, message) => {
  await expect(read(bytes, {}, name)).rejects.toThrow(`${name} ${message}`);
});
