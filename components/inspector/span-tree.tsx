import { type KeyboardEvent, type RefObject, useEffect, useEffectEvent, useId } from "react";
import type { Span } from "./build-timeline";
import { EventRow, ROW_HEIGHT, SpanRow } from "./span-row";
import type { Viewport } from "./timeline/axis";
import { useRowWindow } from "./use-row-window";
import type { Rows } from "./use-rows";

interface SpanTreeProps {
  pane: RefObject<HTMLDivElement | null>;
  list: Rows;
  selected: Span | undefined;
  viewport: Viewport;
  /** Keeps the last line in view. */
  following: boolean;
  /** The reader has scrolled to the end, or away from it. */
  onScrolled(toEnd: boolean): void;
  onSelect(span: Span): void;
  onKeyDown(event: KeyboardEvent): void;
}

export function SpanTree({
  pane,
  list,
  selected,
  viewport,
  following,
  onScrolled,
  onSelect,
  onKeyDown,
}: SpanTreeProps) {
  const { rows, chosen, listKey, test } = list;
  const id = useId();
  const { height, first, length, noticeScroll, show } = useRowWindow(pane, rows.length, following);

  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    const moved = noticeScroll(scrollTop);
    const atEnd = scrollHeight - scrollTop - clientHeight < ROW_HEIGHT / 2;
    // A list that has got shorter also moves up, but stays at its end.
    if (atEnd ? moved > 0 : moved !== 0) onScrolled(atEnd);
  }
  // The next batch could undo a scroll before its event has come.
  const letGo = () => pane.current?.scrollTop && onScrolled(false);

  const reveal = useEffectEvent(() => {
    const index = chosen ? rows.indexOf(chosen) : -1;
    if (index >= 0) show(index);
    else if (!following) pane.current?.scrollTo({ top: 0 });
  });
  const listedChoice = chosen && rows.includes(chosen) ? chosen : undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new choice or another list takes the reader elsewhere
  useEffect(() => reveal(), [listKey]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a pane that shrinks must not hide the choice
  useEffect(() => listedChoice && reveal(), [listedChoice, height]);

  const visible = rows.slice(first, first + length);
  const idOf = ({ runId, seq }: Span) => `${id}-${runId}-${seq}`;
  return (
    <div
      ref={pane}
      role="tree"
      tabIndex={0}
      aria-label="Timeline"
      aria-activedescendant={selected && visible.includes(selected) ? idOf(selected) : undefined}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => onScroll(currentTarget)}
      onWheel={({ deltaY, ctrlKey, metaKey, shiftKey }) =>
        deltaY < 0 && !(ctrlKey || metaKey || shiftKey) && letGo()
      }
      onTouchMove={letGo}
      className="focus-inset relative min-h-0 flex-1 overflow-y-auto overflow-x-hidden [overflow-anchor:none] [scrollbar-gutter:stable]"
    >
      <div className="relative" style={{ height: rows.length * ROW_HEIGHT }}>
        {visible.map((span, offset) => {
          const index = first + offset;
          // A row that scrolls in takes over the elements of one that has left, so a jump builds none.
          const slot = index % length;
          const open = span.children.length > 0 ? rows[index + 1]?.parent === span : undefined;
          // Under a filter, an open line may have nothing to show.
          const expanded = open === false && list.isOpen(span) ? undefined : open;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys
            <div
              key={slot}
              id={idOf(span)}
              role="treeitem"
              aria-selected={span === selected}
              aria-expanded={expanded}
              aria-level={span.depth + 1}
              aria-posinset={span.position}
              aria-setsize={span.parent?.children.length}
              onClick={() => onSelect(span)}
              className="absolute inset-x-0 flex cursor-pointer items-center contain-strict hover:bg-ink/4 aria-selected:bg-accent/10"
              style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
            >
              {list.isRaw ? (
                <EventRow span={span} viewport={viewport} find={list.search.text} />
              ) : (
                <SpanRow
                  span={span}
                  viewport={viewport}
                  open={expanded}
                  matches={test && Boolean(test(span))}
                  find={list.search.text}
                  onToggle={() => list.setOpen(span, !expanded)}
                />
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
