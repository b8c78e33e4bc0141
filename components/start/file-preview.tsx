import { DataTable } from "@/components/ui/data-table";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { PlainText } from "@/components/ui/text-or-json";
import type { Preview } from "@/server/workbench/api";

export function FilePreview({
  preview: { summary, excerpt, notes },
  updating,
}: {
  preview: Preview;
  updating: boolean;
}) {
  return (
    <div aria-busy={updating} className="card overflow-hidden">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 border-b px-4 py-2.5">
        <h2 className="font-semibold">Preview</h2>
        <p className="text-ink-faint">{summary}</p>
      </div>
      {excerpt.kind === "table" ? (
        <DataTable
          label="First rows of the file"
          columns={excerpt.columns}
          rows={excerpt.rows}
          className="max-h-68"
        />
      ) : (
        <ScrollRegion label="Start of the file" className="max-h-68 p-4">
          <PlainText text={excerpt.text} />
        </ScrollRegion>
      )}
      {notes.length > 0 && (
        <ul className="space-y-0.5 border-t px-4 py-2.5 text-ink-soft text-xs">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
