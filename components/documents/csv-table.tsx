import { parse } from "csv-parse/browser/esm/sync";
import { useMemo } from "react";
import { DataTable } from "@/components/ui/data-table";

const SHOWN_ROWS = 200;

/** `cut` says that the text is only the start of the document, so its last row may be broken. */
export function CsvTable({ text, cut }: { text: string; cut: boolean }) {
  const { columns, rows, partial } = useMemo(() => {
    const options = {
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_error: true,
      to: SHOWN_ROWS + 2,
    };
    const [header = [], ...records] = parse(text, options);
    const partial = cut || records.length > SHOWN_ROWS;
    return {
      columns: header.map((name) => ({ id: name, name })),
      rows: (partial ? records.slice(0, -1) : records).map((cells, row) => ({ row, cells })),
      partial,
    };
  }, [text, cut]);
  return (
    <>
      <DataTable
        label="Rows of the document"
        columns={columns}
        rows={rows}
        numbered={false}
        className="max-h-[70dvh]"
      />
      {partial && (
        <p className="border-t px-4 py-2 text-ink-soft">
          Showing the first {rows.length} rows. Download the document for the rest.
        </p>
      )}
    </>
  );
}
