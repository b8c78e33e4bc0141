import { defineTask, type Preview } from "@/server/runtime/contract";
import { shorten } from "../language/excerpts";
import { columnLabel } from "./columns";
import { type FeedbackFile, inspectFile } from "./feedback";
import { columnIndex } from "./table";

const EXCERPT = { rows: 8, columns: 30, characters: 240 };

export const previewTask = defineTask("preview", (file: FeedbackFile): Preview => {
  const { table, columns, feedback, problem } = inspectFile(file);
  const selected = (letter: string) => feedback.source.textColumns.some(({ column }) => column === letter);
  const used = columns.filter(({ column, sample }) => sample.length > 0 || selected(column));
  const shown = used.filter(({ column }, index) => index < EXCERPT.columns || selected(column));
  const withText = new Set(
    feedback.rows
      .filter(({ text }) => text)
      .slice(0, EXCERPT.rows)
      .map(({ row }) => row),
  );
  const rows =
    withText.size > 0 ? table.rows.filter(({ row }) => withText.has(row)) : table.rows.slice(0, EXCERPT.rows);
  const counted = (count: number, noun: string) =>
    `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  return {
    summary: `${counted(table.rows.length, "row")}, ${counted(columns.length, "column")}`,
    notes: feedback.notes,
    choices: {
      textColumns: used.map((column) => ({
        value: column.column,
        label: columnLabel(column),
        selected: selected(column.column),
      })),
    },
    problem,
    excerpt: {
      kind: "table",
      columns: shown.map(({ column, name }) => ({ id: column, name, selected: selected(column) })),
      rows: rows.map(({ row, cells }) => ({
        row,
        cells: shown.map(({ column }) => shorten(cells[columnIndex(column)] ?? "", EXCERPT.characters)),
      })),
    },
  };
});
