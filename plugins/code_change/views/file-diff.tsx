import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useMemo, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import { type ChangedFile, type Line, partOf } from "../patch";
import { type Stretch, stretchesOf, visible } from "./stretches";

type Comments = PluginViewProps["Comments"];

const LINES_AT_ONCE = 1500;
const LOOKS: Record<Line["kind"], { row: string; mark: string; word: string }> = {
  added: { row: "bg-success-tint", mark: "+", word: "bg-success/20" },
  removed: { row: "bg-danger-tint", mark: "−", word: "bg-danger/20" },
  same: { row: "", mark: "", word: "" },
  note: { row: "text-ink-faint italic", mark: "", word: "" },
};

export function Counts({ added, removed }: Pick<ChangedFile, "added" | "removed">) {
  return (
    <span className="whitespace-nowrap font-medium font-mono text-xs">
      <span className="text-success">+{added}</span> <span className="text-danger">−{removed}</span>
    </span>
  );
}

export function FileDiff(props: { file: ChangedFile; startsOpen: boolean; Comments: Comments }) {
  const { file, startsOpen, Comments } = props;
  const [isOpen, setOpen] = useState(startsOpen);
  const { id, label } = partOf(file);
  return (
    <section aria-label={`Changes to ${file.path}`} className="card overflow-clip">
      <div className="flex items-center gap-2 bg-subtle pr-2">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="focus-inset flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1 px-3 py-2 text-left"
        >
          <ChevronRight
            aria-hidden
            className={clsx("size-4 shrink-0 text-ink-faint", isOpen && "rotate-90")}
          />
          <span className="min-w-0 font-medium font-mono text-xs">
            {file.status === "renamed" && `${visible(file.oldPath ?? "")} → `}
            {visible(file.path)}
          </span>
          {file.status !== "changed" && <Badge tone="info">{file.status}</Badge>}
          {file.remark && <Badge tone="warning">{file.remark}</Badge>}
          {file.isBinary ? <Badge tone="warning">binary</Badge> : <Counts {...file} />}
        </button>
        <Comments subject={id} label={label} />
      </div>
      {isOpen && <Lines file={file} Comments={Comments} />}
    </section>
  );
}

function Lines({ file, Comments }: { file: ChangedFile; Comments: Comments }) {
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const all = useMemo(() => file.hunks.flat(), [file]);
  const rows = useMemo(() => stretchesOf(all.slice(0, shown)), [all, shown]);
  const openings = new Set(file.hunks.slice(1).map(([first]) => first));
  if (all.length === 0) {
    return (
      <p className="border-t px-4 py-3 text-ink-soft">
        {file.isBinary ? "A binary file, which cannot be shown." : "No line differs."}
      </p>
    );
  }
  return (
    <>
      <table className="w-full table-fixed border-t font-mono text-xs [tab-size:4]">
        <thead className="[&_span]:sr-only">
          <tr>
            <th className="w-11 max-sm:w-9">
              <span>Line before</span>
            </th>
            <th className="w-11 max-sm:w-9">
              <span>Line after</span>
            </th>
            <th>
              <span>Text</span>
            </th>
            <th className="w-10">
              <span>Comments</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, stretches }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a patch never changes
            <Row key={index} {...{ file, line, stretches, Comments }} followsGap={openings.has(line)} />
          ))}
        </tbody>
      </table>
      {all.length > shown && (
        <p className="flex items-center gap-3 border-t px-4 py-2 text-ink-soft">
          <Button onClick={() => setShown(shown + LINES_AT_ONCE)}>Show more</Button>
          {formatCount(all.length - shown, "more line")}
        </p>
      )}
    </>
  );
}

interface RowProps {
  file: ChangedFile;
  line: Line;
  stretches: Stretch[];
  followsGap: boolean;
  Comments: Comments;
}

function Row({ file, line, stretches, followsGap, Comments }: RowProps) {
  const { row, mark, word } = LOOKS[line.kind];
  const { id, label } = partOf(file, line);
  const number = "select-none pr-2 text-right align-top text-ink-soft leading-6";
  return (
    <>
      {followsGap && (
        <tr className="bg-subtle text-ink-faint">
          <td colSpan={4} className="px-8 leading-6">
            ⋯
          </td>
        </tr>
      )}
      <tr className={clsx("group", row)}>
        <td className={number}>{line.before}</td>
        <td className={number}>{line.after}</td>
        <td className="whitespace-pre-wrap pl-5 align-top leading-6">
          <span className="-ml-4 inline-block w-4 select-none">{mark}</span>
          {stretches.map(({ text, differs }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a patch never changes
            <span key={index} className={clsx(differs && ["rounded-xs", word])}>
              {text}
            </span>
          ))}
        </td>
        {/* With a pointer, a line that has no comments shows its button only when it is pointed at. */}
        <td className="align-top leading-none [&_button]:h-6 [&_button]:align-top pointer-fine:not-group-hover:[&_[title=Comment]:not(:focus)]:opacity-0">
          {line.kind !== "note" && <Comments subject={id} label={label} />}
        </td>
      </tr>
    </>
  );
}
