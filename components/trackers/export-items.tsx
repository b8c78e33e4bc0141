import { useQuery } from "@tanstack/react-query";
import { Download, Share } from "lucide-react";
import { useState } from "react";
import { getJson, request, runPath } from "@/components/api/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Modal } from "@/components/ui/modal";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useAttempt } from "@/components/ui/use-attempt";
import type { WorkItemList } from "@/server/workbench/shapes/delivery";
import type { ImportFileQuery } from "@/server/workbench/shapes/trackers";

const TRACKERS: Record<ImportFileQuery["tracker"], string> = { jira: "Jira", linear: "Linear" };

export function ExportItems({ runId }: { runId: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" className="print:hidden" onClick={() => setOpen(true)}>
        <Share aria-hidden />
        Export
      </Button>
      {isOpen && (
        <Modal
          wide
          title="Export to a tracker"
          description="Each item becomes one issue, with its quotes and links back. An import only adds issues, so untick those that your tracker has already."
          onClose={() => setOpen(false)}
        >
          <Approved runId={runId} />
        </Modal>
      )}
    </>
  );
}

function Approved({ runId }: { runId: string }) {
  const list = useQuery({
    queryKey: ["work items", runId, "to export"],
    queryFn: () => getJson<WorkItemList>(runPath(runId, "items")),
    gcTime: 0,
  });
  return (
    <Loaded what="the items" query={list}>
      {(found) =>
        found.items.length === 0 ? (
          <p>There is no approved item to export.</p>
        ) : (
          <Choice key={found.revision} runId={runId} {...found} />
        )
      }
    </Loaded>
  );
}

function Choice({ runId, revision, items }: WorkItemList & { runId: string }) {
  const [without, setWithout] = useState<string[]>([]);
  const { attempt, pending, refusal } = useAttempt();
  const count = items.length - without.length;
  async function save(tracker: string) {
    const query = new URLSearchParams({ tracker, revision: String(revision), without: without.join(",") });
    // Fetched, since a plain link would not show why it was refused.
    const file = await (await request(`${runPath(runId, "import-file")}?${query}`)).blob();
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: `runlens-${runId}-${tracker}.csv` }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <div className="space-y-3">
      <ul aria-label="Items to export" className="max-h-96 divide-y overflow-y-auto rounded-md border">
        {items.map((item) => (
          <li key={item.id} className="flex items-start gap-2.5 px-3 py-2">
            <input
              type="checkbox"
              aria-label={`Export ${item.title}`}
              className="mt-1 shrink-0"
              checked={!without.includes(item.id)}
              onChange={({ target }) =>
                setWithout(target.checked ? without.filter((id) => id !== item.id) : [...without, item.id])
              }
            />
            <Preview item={item} />
          </li>
        ))}
      </ul>
      {refusal && (
        <Notice tone="danger" title="Not exported">
          {refusal}
        </Notice>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <label className="mr-auto flex items-center gap-2.5 pl-3 text-ink-soft">
          <input
            type="checkbox"
            aria-label="All items"
            checked={without.length === 0}
            onChange={({ target }) => setWithout(target.checked ? [] : items.map(({ id }) => id))}
          />
          {count} of {items.length}, from revision {revision}
        </label>
        {Object.entries(TRACKERS).map(([tracker, name]) => (
          <Button
            key={tracker}
            disabled={count === 0}
            aria-disabled={pending}
            onClick={() => attempt(() => save(tracker))}
          >
            <Download aria-hidden />
            CSV for {name}
          </Button>
        ))}
      </div>
    </div>
  );
}

function Preview({ item }: { item: WorkItemList["items"][number] }) {
  return (
    <>
      <details className="min-w-0 flex-1">
        <summary className="cursor-pointer rounded-xs font-medium">{item.title}</summary>
        <p className="mt-1 whitespace-pre-wrap text-ink-soft">{item.description}</p>
        {item.quotes.map(({ text, row }) => (
          <blockquote key={`${row} ${text}`} className="mt-2 border-l-2 pl-2">
            {text} {row !== null && <span className="whitespace-nowrap text-ink-faint">(row {row})</span>}
          </blockquote>
        ))}
      </details>
      <Badge>{item.kind === "bug" ? "Bug" : "Requirement"}</Badge>
      {item.priority && (
        <Badge tone={item.priority === "high" ? "warning" : "neutral"}>{item.priority}</Badge>
      )}
    </>
  );
}
