import { ArrowDownToLine } from "lucide-react";
import { type KeyboardEvent, useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { LiveJournal } from "@/components/runs/use-journal";
import { Button } from "@/components/ui/button";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { Loading } from "@/components/ui/states";
import type { RunEvent } from "@/server/runtime/events";
import type { Span, Timeline } from "./build-timeline";
import { treeCommands, zoomCommands } from "./commands";
import { Details } from "./details";
import { FirstLines } from "./first-lines";
import { KeyLegend } from "./key-legend";
import { type Command, commandOf } from "./keys";
import { isIncomplete, ListStatus } from "./list-status";
import { Panes } from "./panes";
import { SpanTree } from "./span-tree";
import { TimeLegend } from "./time-legend";
import { Axis, type Range, Viewport } from "./timeline/axis";
import { Toolbar } from "./toolbar";
import { useRows } from "./use-rows";
import { useView } from "./use-view";
import { Waterfall } from "./waterfall";

const TICK_MS = 500;
const SETTLE_MS = 250;
const NO_FILTER = { find: "", errors: "", type: "", tool: "" };

/** `opening` is the outline of the run's first few events. */
export function Inspector({ opening, ...live }: LiveJournal & { opening: RunEvent[] }) {
  const { timeline, root } = live.journal;
  return (
    <div className="card overflow-hidden">
      {timeline ? (
        <Opened {...live} timeline={timeline} />
      ) : (
        <FirstLines runId={root.runId} events={opening} />
      )}
    </div>
  );
}

function Opened({ timeline, ...live }: LiveJournal & { timeline: Timeline }) {
  const { journal } = live;
  const { runId } = journal.root;
  const [view, change] = useView();
  const list = useRows(live, view);
  const { rows, test } = list;
  const isActive = journal.loaded && journal.root.end === null;

  // Until a line is chosen, the timeline follows the newest. A finished run's matches are read from the first.
  const [scrolledAwayIn, setScrolledAwayIn] = useState<string>();
  const scrolledAway = scrolledAwayIn === list.listKey;
  const hasTail = journal.loaded && (isActive || !test);
  const following = hasTail && !view.event && !scrolledAway;
  const last = test || list.isRaw ? rows.at(-1) : timeline.holding(journal.events.length);
  const newest = useSettled(hasTail ? last : undefined, scrolledAway);
  const selected = view.event ? list.chosen : (hasTail && newest) || rows.find(test ?? Boolean);

  const [pane, setPane] = useState("lines");
  const selectEvent = useCallback(
    (inRun: string, seq: number) => change({ event: inRun === runId ? `${seq}` : `${seq}.${inRun}` }),
    [change, runId],
  );
  const select = (span: Span | undefined) => span && selectEvent(span.runId, span.seq);

  const now = Math.max(useNow(isActive), timeline.clock.at);
  const { totals, pauses } = timeline.clock.read(now);
  const [zoom, setZoom] = useState<Range>();
  const viewport = new Viewport(new Axis({ from: timeline.clock.start, to: now }, pauses), zoom);
  const line = selected && { from: selected.start, to: selected.end ?? now };
  const showLine = useEffectEvent(() => line && zoom && setZoom(viewport.showing(line)));
  useEffect(() => void (selected && showLine()), [selected]);

  const tree = useRef<HTMLDivElement>(null);
  const details = useRef<HTMLDivElement>(null);
  const searchBox = useRef<HTMLInputElement>(null);
  const [showsKeys, setShowsKeys] = useState(false);
  function focus(to: "lines" | "details") {
    flushSync(() => setPane(to));
    (to === "lines" ? tree.current : details.current?.querySelector("section"))?.focus();
  }
  const commands: Record<Command, () => unknown> = {
    ...treeCommands(list, selected, select),
    ...zoomCommands(viewport, line, setZoom),
    follow() {
      change({ event: "" });
      setScrolledAwayIn(undefined);
    },
    details() {
      select(selected);
      focus("details");
    },
    search: () => searchBox.current?.focus(),
    errorsOnly: () => change({ errors: view.errors ? "" : "only" }),
    raw: () => change({ raw: view.raw ? "" : "events" }),
    legend: () => setShowsKeys(true),
  };
  function onTreeKey(event: KeyboardEvent) {
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    commands[command]();
  }

  const lines = (
    <Waterfall viewport={viewport} onZoom={setZoom} heading={<ListStatus journal={journal} list={list} />}>
      {rows.length > 0 ? (
        <SpanTree
          pane={tree}
          list={list}
          selected={selected}
          viewport={viewport}
          following={following}
          onScrolled={(toEnd) => setScrolledAwayIn(toEnd && journal.loaded ? undefined : list.listKey)}
          onSelect={(span) => {
            select(span);
            setPane("details");
          }}
          onKeyDown={onTreeKey}
        />
      ) : (
        <div className="relative flex-1 space-y-3 bg-surface p-10 text-center text-ink-soft">
          <p>{isIncomplete(journal, list) ? "Looking through the run…" : "Nothing in this run matches."}</p>
          <Button onClick={() => change(NO_FILTER)}>Clear the filters</Button>
        </div>
      )}
      {isActive && !following && (
        <Button className="absolute right-5 bottom-3 shadow-md" onClick={commands.follow}>
          <ArrowDownToLine aria-hidden />
          Follow the newest
        </Button>
      )}
    </Waterfall>
  );
  const detail = (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears a key that nothing in the pane has used
    <div
      ref={details}
      className="h-full"
      onKeyDown={({ key, target, currentTarget, defaultPrevented }) =>
        key === "Escape" && !defaultPrevented && currentTarget.contains(target as Node) && focus("lines")
      }
    >
      <ScrollRegion key={`${selected?.runId} ${selected?.seq}`} label="Details" className="h-full">
        {selected ? (
          <Details
            span={selected}
            isRaw={list.isRaw}
            inChildRun={selected.runId !== runId}
            onSelect={selectEvent}
          />
        ) : isIncomplete(journal, list) ? (
          <Loading what="the event" />
        ) : (
          view.event && <p className="p-4 text-ink-soft">This run has no event {view.event}.</p>
        )}
      </ScrollRegion>
    </div>
  );
  return (
    <>
      <Toolbar
        view={view}
        tools={journal.family().flatMap((member) => [...(member.timeline?.tools ?? [])])}
        searchRef={searchBox}
        onChange={change}
        onSearch={() => {
          select(test && rows.find(test));
          focus("lines");
        }}
      />
      <div className="border-b px-3 py-1.5">
        <TimeLegend totals={totals} />
      </div>
      <Panes lines={lines} details={detail} shown={pane} onShow={setPane} />
      <KeyLegend open={showsKeys} setOpen={setShowsKeys} />
    </>
  );
}

/** The line, once it has stayed the same for a moment. Details that raced by could be neither read nor served. */
function useSettled(span: Span | undefined, held: boolean): Span | undefined {
  const [settled, setSettled] = useState(span);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => setSettled(span), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [span, held]);
  return settled;
}

/** The time while `ticking`, and otherwise none. */
function useNow(ticking: boolean): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [ticking]);
  return ticking ? now : 0;
}
