import fc from "fast-check";
import { expect, it } from "vitest";
import { writeRowsFile } from "../publishing/rows-file";
import { publish } from "../publishing/testing/publish";
import { changeLabels, labelAt } from "../rows/labels";
import { unpackRows } from "../rows/rows";
import { linesBeside } from "./known-lines";
import { checkRows } from "./rows";

const published = await publish([
  { themes: [1], text: 'It stays "locked",\r\n3,themed,T1,bug' },
  { themes: [1, 2], text: "=车锁打不开", grave: "safety" },
  { themes: [2] },
  { aside: "empty", kind: "other", text: "", rating: 3 },
  { aside: "vague", text: "good" },
]);
const files = published.bytes();
const rows = unpackRows(files["rows.bin"]);
const check = (csv, known?) => {
  try {
    return checkRows(csv, rows, published.analysis, known);
  } catch (error) {
    return { findings: [error.code] };
  }
};
const { lines } = check(files["feedback_rows.csv"]);

it("reads changed labels without parsing the file", () => {
  const labels = changeLabels(lines.labels, (index) =>
    index === 3 ? undefined : { ...labelAt(lines.labels, index), themes: [2], kind: "request", aside: null },
  );
  const changed = writeRowsFile(rows, labels);
  const next = linesBeside(lines, changed, rows);
  expect(next).toEqual({ ...check(changed).lines, labels });
  expect(linesBeside(next, lines.csv, rows)).toEqual(lines);
});

it("judges any changed file as a first check would", () => {
  const text = published.documents["feedback_rows.csv"];
  const tokens = text.split(/([,\r\n"])/);
  const words = fc.constantFrom(
    ...new Set(tokens),
    "T2 T1",
    "T1 T1",
    "T7",
    "failed",
    "request",
    "1",
    " 1",
    ",x",
  );
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(tokens.length - 1), words), { minLength: 1, maxLength: 2 }),
      (changes) => {
        const csv = Buffer.from(Object.assign([...tokens], Object.fromEntries(changes)).join(""));
        const [quick, full] = [check(csv, lines), check(csv)];
        const said = ({ findings, labels, lines }) => [findings, labels, lines?.ends];
        expect(said(quick)).toEqual(said(full));
      },
    ),
    { seed: 1, numRuns: 800 },
  );
});
