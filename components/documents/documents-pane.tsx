import { Download, FileArchive, FileText } from "lucide-react";
import { runPath } from "@/components/api/client";
import { standingOf } from "@/components/review/review-status";
import { buttonClass } from "@/components/ui/button";
import { formatBytes } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { EmptyState } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { useUrlState } from "@/components/ui/use-url-state";
import { isFinished } from "@/server/runtime/events";
import type { Manifest, RunDetail } from "@/server/workbench/api";
import { DocumentBody } from "./document-body";

export function DocumentsPane({ run, manifest: { documents } }: { run: RunDetail; manifest: Manifest }) {
  const [params, updateUrl] = useUrlState();
  const selected =
    documents.find(({ path }) => path === params.get("document")) ??
    documents.find(({ mediaType }) => mediaType.startsWith("text/markdown")) ??
    documents[0];
  if (!selected) {
    return (
      <div className="card">
        <EmptyState icon={FileText} title="No documents">
          {isFinished(run.status)
            ? "The run ended before it wrote any."
            : "They appear here as the run writes them."}
        </EmptyState>
      </div>
    );
  }
  return (
    <div className="space-y-3">
      {!selected.verified && (
        <Notice tone="warning">
          These are working files. They have not passed the checks, so do not rely on their quotes or numbers.
        </Notice>
      )}
      {selected.verified && !run.parentId && <Bundle runId={run.id} />}
      {!run.role && <p className="hidden font-semibold print:block">{standingOf(run)}</p>}
      <ul
        aria-label="Documents"
        className="grid grid-cols-[repeat(auto-fill,minmax(min(12rem,47%),1fr))] gap-2 print:hidden"
      >
        {documents.map((document) => (
          <li key={document.path}>
            <button
              type="button"
              aria-pressed={document === selected}
              onClick={() => updateUrl({ document: document.path })}
              className="card block w-full px-3 py-2 text-left hover:border-line-strong aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent"
            >
              <span className="block truncate font-medium">{document.title}</span>{" "}
              <span className="block truncate text-ink-faint text-xs">{document.path}</span>
            </button>
          </li>
        ))}
      </ul>
      <div className="card overflow-hidden print:overflow-visible print:border-0">
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-2 border-b px-4 py-2 print:hidden">
          <h2 className="min-w-0 font-medium font-mono text-xs">{selected.path}</h2>
          <Status status={selected.verified ? "verified" : "unverified"} />
          <span className="mr-auto text-ink-faint text-xs">{formatBytes(selected.size)}</span>
          <a
            download
            href={runPath(run.id, "documents", ...selected.path.split("/"))}
            className={buttonClass()}
          >
            <Download aria-hidden />
            <span className="max-sm:sr-only">Download</span>
          </a>
        </div>
        <DocumentBody key={selected.sha256} runId={run.id} document={selected} />
      </div>
    </div>
  );
}

function Bundle({ runId }: { runId: string }) {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 print:hidden">
      <p id="bundle" className="min-w-0 flex-1 basis-72 text-ink-soft">
        One zip holds the documents, the journal and{" "}
        <strong className="font-semibold text-ink">the whole source file</strong>, unmasked. Check it offline
        with <code className="whitespace-nowrap text-xs">runlens verify BUNDLE.zip</code>.
      </p>
      <a download href={runPath(runId, "bundle")} aria-describedby="bundle" className={buttonClass()}>
        <FileArchive aria-hidden />
        Download the zip
      </a>
    </div>
  );
}
