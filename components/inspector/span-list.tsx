import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { Dot } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useRef } from "react";
import { formatDuration } from "@/components/ui/format";
import { ProgressBar } from "@/components/ui/progress-bar";
import { Status } from "@/components/ui/status";
import type { Span } from "./build-timeline";

const ROW_HEIGHT = 32;
const PAGE_ROWS = 10;
const INDENTS = ["", "ml-5", "ml-10"];

interface SpanListProps {
  spans: Span[];
  selected: Span | undefined;
  /** The times at the two ends of the bars' track. A running span reaches `to`. */
  range: { from: number; to: number };
  onSelect(span: Span | undefined): void;
}

export function SpanList({ spans, selected, range, onSelect }: SpanListProps) {
  const id = useId();
  const pane = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: spans.length,
    getScrollElement: () => pane.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const index = selected ? spans.indexOf(selected) : -1;
  useEffect(() => {
    if (index >= 0) rows.scrollToIndex(index);
  }, [index, rows]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") return onSelect(undefined);
    const last = spans.length - 1;
    const target = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      PageDown: index + PAGE_ROWS,
      PageUp: index - PAGE_ROWS,
      Home: 0,
      End: last,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    onSelect(spans[Math.max(0, Math.min(last, target))]);
  }

  const visible = rows.getVirtualItems();
  return (
    <div
      ref={pane}
      role="listbox"
      tabIndex={0}
      aria-label="Timeline"
      aria-activedescendant={visible.some((row) => row.index === index) ? `${id}-${index}` : undefined}
      onKeyDown={onKeyDown}
      className="focus-inset @container overflow-y-auto max-md:max-h-80"
    >
      <div className="relative" style={{ height: rows.getTotalSize() }}>
        {visible.map((row) => {
          const span = spans[row.index];
          return (
            span && (
              // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and takes the keys
              <div
                key={span.seq}
                id={`${id}-${row.index}`}
                role="option"
                aria-selected={span === selected}
                aria-posinset={row.index + 1}
                aria-setsize={spans.length}
                onClick={() => onSelect(span)}
                className="absolute inset-x-0.5 flex cursor-pointer items-center gap-2 rounded-md px-2.5 hover:bg-subtle aria-selected:bg-accent-tint"
                style={{ top: row.start, height: ROW_HEIGHT }}
              >
                <SpanLine span={span} range={range} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}

function SpanLine({ span, range: { from, to } }: { span: Span; range: SpanListProps["range"] }) {
  const duration = Math.max(0, (span.end ?? to) - span.start);
  const share = (ms: number) => `${(100 * ms) / Math.max(1, to - from)}%`;
  const timed = span.kind !== "run" && span.kind !== "note";
  return (
    <>
      <span className={clsx("flex", INDENTS[span.depth])}>
        {span.status ? (
          <Status status={span.status} as="icon" />
        ) : (
          <Dot aria-hidden strokeWidth={5} className="size-4 text-ink-faint" />
        )}
      </span>
      <span className="min-w-0 flex-1 truncate text-ink-faint">
        <span
          className={clsx(
            "mr-1 text-ink",
            span.kind === "tool" ? "font-mono text-xs" : timed && "font-medium",
          )}
        >
          {span.title}
        </span>{" "}
        {span.summary}
      </span>
      {span.end === null && typeof span.progress?.done === "number" && (
        <ProgressBar label={span.progress.doing} done={span.progress.done} className="w-24 shrink-0" />
      )}
      <span aria-hidden className="relative @max-md:hidden h-1.5 w-1/5 shrink-0">
        {timed && (
          <span
            className={clsx(
              "absolute h-full min-w-0.5 rounded-xs",
              span.status === "failed"
                ? "bg-danger"
                : span.kind === "step" || span.kind === "wait"
                  ? "bg-line-strong"
                  : "bg-accent",
            )}
            style={{ left: share(span.start - from), width: share(duration) }}
          />
        )}
      </span>
      <span className="w-16 shrink-0 whitespace-nowrap text-right text-ink-faint text-xs tabular-nums">
        {timed && formatDuration(duration)}
      </span>
    </>
  );
}
