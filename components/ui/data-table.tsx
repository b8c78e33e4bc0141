import clsx from "clsx";
import { ScrollRegion } from "./scroll-region";

interface DataTableProps {
  label: string;
  columns: { id: string; name: string; selected?: boolean; role?: string }[];
  rows: { row: number; cells: string[] }[];
  /** Turn off for a table whose own numbers these could be taken for. */
  numbered?: boolean;
  className?: string;
}

/** Scrolls the table, never the page, to a selected column that lies beyond its right edge. */
function reveal(header: HTMLElement | null) {
  const pane = header?.closest("section");
  if (!header || !pane) return;
  const overhang = header.getBoundingClientRect().right - pane.getBoundingClientRect().right;
  if (overhang > 0) pane.scrollLeft = Math.min(pane.scrollLeft + overhang, header.offsetLeft);
}

/** Rows as a spreadsheet shows them: numbered, under lettered columns, with the selected columns marked. */
export function DataTable({ label, columns, rows, numbered = true, className }: DataTableProps) {
  return (
    <ScrollRegion label={label} className={className}>
      <table className="w-full border-separate border-spacing-0 text-left">
        <thead className="sticky top-0">
          <tr>
            {numbered && (
              <th scope="col" className="w-px border-b bg-subtle px-3">
                <span className="sr-only">Row</span>
              </th>
            )}
            {columns.map(({ id, name, selected, role }) => (
              <th
                key={id}
                ref={selected ? reveal : undefined}
                scope="col"
                className={clsx(
                  "max-w-64 truncate border-b px-3 py-2 align-top font-medium",
                  selected ? "bg-accent-tint text-accent" : "bg-subtle text-ink-soft",
                )}
              >
                {id !== name && <span className="mr-1.5 font-mono font-normal text-xs">{id}</span>} {name}
                {selected && <span className="sr-only"> (chosen)</span>}
                {role && <span className="block font-normal text-accent text-xs"> {role}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ row, cells }) => (
            <tr key={row} className="align-top last:*:border-b-0">
              {numbered && (
                <th
                  scope="row"
                  className="border-b px-3 py-1.5 text-right font-normal text-ink-faint tabular-nums"
                >
                  {row}
                </th>
              )}
              {columns.map(({ id, selected }, index) => (
                <td
                  key={id}
                  className={clsx("border-b px-3 py-1.5", selected ? "bg-accent-tint/45" : "text-ink-soft")}
                >
                  <div
                    dir="auto"
                    title={cells[index]}
                    className={clsx(
                      "w-max",
                      selected === false ? "max-w-36 truncate" : "line-clamp-2 max-w-72 sm:max-w-md",
                    )}
                  >
                    {cells[index]}
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollRegion>
  );
}
