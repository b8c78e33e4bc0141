import { useMemo } from "react";
import { Badge } from "@/components/ui/badge";
import { formatCount, formatDuration } from "@/components/ui/format";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { EVIDENCE_PATH, PATCH_PATH, SUMMARY_PATH } from "@/server/runtime/contract/coding";
import { type Evidence, evidenceSchema } from "../evidence";
import { type ChangedFile, filesOf } from "../patch";
import { Counts, FileDiff } from "./file-diff";
import { visible } from "./stretches";

/** Files past this many lines in all start folded, so that the page opens quickly. */
const OPEN_LINES = 1500;
const STEERS_CI = /^\.(github|gitlab|circleci|ci)\/|^\.gitlab-ci\.yml$|^Jenkinsfile$/;

const namesOf = (files: ChangedFile[]) => files.map(({ path }) => visible(path)).join(", ");

export default function Change({ documents, Comments }: PluginViewProps) {
  const patch = documents[PATCH_PATH] ?? "";
  const files = useMemo(() => filesOf(patch), [patch]);
  const evidence = evidenceSchema.parse(JSON.parse(documents[EVIDENCE_PATH] ?? ""));
  const ofCi = files.filter(({ path, oldPath }) => STEERS_CI.test(path) || STEERS_CI.test(oldPath ?? ""));
  const unseen = files.filter(({ isBinary, status }) => isBinary && status !== "deleted");
  const sum = (count: (file: ChangedFile) => number) => files.reduce((total, file) => total + count(file), 0);
  let room = OPEN_LINES;
  const fits = ({ hunks }: ChangedFile) => {
    const lines = hunks.flat().length + 1;
    if (lines > room) return false;
    room -= lines;
    return true;
  };
  return (
    <div className="grid grid-cols-1 gap-4">
      <section aria-label="Summary" className="card p-4 sm:p-6 [&>article]:mx-0">
        <Markdown text={documents[SUMMARY_PATH] ?? ""} />
      </section>
      <TestEvidence {...evidence} />
      {ofCi.length > 0 && (
        <Notice tone="warning" title="This changes the repository’s CI">
          Once pushed, it may run with the repository’s secrets. Read {namesOf(ofCi)} with care.
        </Notice>
      )}
      {unseen.length > 0 && (
        <Notice tone="warning" title={`The diff cannot show ${formatCount(unseen.length, "binary file")}`}>
          Your approval also covers {namesOf(unseen)}. One NUL byte makes a file binary, even if it is code.
        </Notice>
      )}
      <h2 className="flex flex-wrap items-baseline gap-x-3 font-semibold text-base">
        {formatCount(files.length, "changed file")}
        <Counts added={sum(({ added }) => added)} removed={sum(({ removed }) => removed)} />
        <span className="font-normal text-ink-faint text-xs">
          against commit <code>{evidence.commit.slice(0, 7)}</code>
        </span>
      </h2>
      {files.map((file) => (
        <FileDiff
          key={`${file.status} ${file.path}`}
          file={file}
          startsOpen={fits(file)}
          Comments={Comments}
        />
      ))}
    </div>
  );
}

function TestEvidence({ check }: Evidence) {
  if (!check) {
    return (
      <Notice tone="warning" title="Not tested">
        The repository has no <code>check</code> command, so RunLens ran nothing. What the summary says of
        tests is the agent’s own word.
      </Notice>
    );
  }
  return (
    <details open={check.exitCode !== 0} className="card overflow-hidden">
      <summary className="focus-inset cursor-pointer px-4 py-2.5">
        <span className="mx-1.5 inline-flex max-w-[calc(100%-2rem)] flex-wrap items-center gap-x-2.5 gap-y-1 align-top">
          <Badge tone={check.exitCode === 0 ? "success" : "danger"}>
            {check.exitCode === 0 ? "Check passed" : "Check failed"}
          </Badge>
          <code className="min-w-0 text-xs">{check.command}</code>
          <span className="text-ink-faint text-xs">
            Run by RunLens on a fresh clone with this patch, in {formatDuration(check.durationMs)}
          </span>
        </span>
      </summary>
      <ScrollRegion label="Output of the check" className="max-h-96 border-t">
        <pre className="whitespace-pre-wrap px-4 py-3 text-xs">{check.output || "It printed nothing."}</pre>
      </ScrollRegion>
    </details>
  );
}
