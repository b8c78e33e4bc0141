import clsx from "clsx";
import { Scan, ZoomIn, ZoomOut } from "lucide-react";
import { type PointerEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { formatDuration } from "@/components/ui/format";
import { USES } from "./time-legend";
import type { Range, Viewport } from "./timeline/axis";

/** The column of the bars, in each row and behind them all. */
export const TRACK = "relative mx-3 w-1/5 shrink-0 @lg:w-[38%] @3xl:w-[42%]";
export const ZOOM_STEP = 2;

const SHORTEST_DRAG = 0.01;
const NARROWEST_FOLD = 0.002;
const NARROWEST_LABELLED_FOLD = 0.035;
const WHEEL_PX_PER_STEP = 200;

interface WaterfallProps {
  viewport: Viewport;
  onZoom(zoom: Range | undefined): void;
  /** Stands at the left of the ruler. */
  heading: ReactNode;
  children: ReactNode;
}

/** The ruler above the rows, its lines and folds behind them, and zooming by pointer. */
export function Waterfall({ viewport, onZoom, heading, children }: WaterfallProps) {
  const frame = useRef<HTMLDivElement>(null);
  const track = useRef<HTMLDivElement>(null);
  const [drag, setDrag] = useState<[from: number, to: number]>();
  const { axis, zoom } = viewport;

  function shareAt({ clientX }: { clientX: number }): number {
    const { left = 0, width = 1 } = track.current?.getBoundingClientRect() ?? {};
    return Math.max(0, Math.min(1, (clientX - left) / width));
  }
  const onWheel = useEffectEvent((event: WheelEvent) => {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    // A pinch on a trackpad also comes as Ctrl and the wheel.
    if (event.ctrlKey || event.metaKey)
      onZoom(viewport.magnified(ZOOM_STEP ** (-event.deltaY / WHEEL_PX_PER_STEP), shareAt(event)));
    else if (zoom && (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)))
      onZoom(viewport.shifted(sideways / (track.current?.clientWidth ?? 1)));
    else return;
    event.preventDefault();
  });
  // React's own wheel listeners are passive, and could not keep the browser from zooming the page.
  useEffect(() => {
    const element = frame.current;
    const listener = (event: WheelEvent) => onWheel(event);
    element?.addEventListener("wheel", listener, { passive: false });
    return () => element?.removeEventListener("wheel", listener);
  }, []);

  function startDrag(event: PointerEvent) {
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag([shareAt(event), shareAt(event)]);
  }
  const dragged = drag && ([Math.min(...drag), Math.max(...drag)] as const);
  function endDrag() {
    if (dragged && dragged[1] - dragged[0] > SHORTEST_DRAG) onZoom(viewport.between(...dragged));
    setDrag(undefined);
  }
  const across = (from: number, to: number) => ({ left: `${100 * from}%`, width: `${100 * (to - from)}%` });

  return (
    <div ref={frame} className="@container relative flex h-full flex-col">
      <div
        aria-hidden
        className="absolute inset-0 flex justify-end overflow-hidden [scrollbar-gutter:stable]"
      >
        <div ref={track} className={clsx(TRACK, "select-none text-ink-faint text-xs tabular-nums")}>
          {viewport.ticks().map(({ share, label }, index) => (
            <span
              key={label}
              className={clsx(
                "absolute h-full whitespace-nowrap border-l pl-1 leading-8",
                index > 0 && "@max-lg:hidden",
              )}
              style={{ left: `${100 * share}%` }}
            >
              {label}
            </span>
          ))}
          <div
            title="Drag to zoom"
            className="absolute inset-x-0 h-8 cursor-ew-resize touch-none"
            onPointerDown={startDrag}
            onPointerMove={(event) => drag && setDrag([drag[0], shareAt(event)])}
            onPointerUp={endDrag}
            onPointerCancel={() => setDrag(undefined)}
          />
          {axis.folds.map(({ from, to, use }, index) => {
            const [left, right] = [Math.max(0, viewport.shareOf(from)), Math.min(1, viewport.shareOf(to))];
            return (
              right - left > NARROWEST_FOLD && (
                <span
                  key={from}
                  title={`${use ? USES[use].label : "Until the fork"}: ${formatDuration(to - from)}, folded`}
                  className="absolute top-6.5 bottom-0 flex items-end justify-center border-line-strong border-x border-dashed bg-subtle"
                  style={across(left, right)}
                >
                  {right - left > NARROWEST_LABELLED_FOLD && (
                    // At the foot, away from the first rows' bars, and with neighbours at different heights.
                    <span
                      className={clsx(
                        "whitespace-nowrap leading-none [writing-mode:vertical-rl] @max-lg:hidden",
                        index % 2 ? "pb-32" : "pb-3",
                      )}
                    >
                      {formatDuration(to - from)} folded
                    </span>
                  )}
                </span>
              )
            );
          })}
          {dragged && (
            <span className="pointer-events-none absolute h-full bg-accent/15" style={across(...dragged)} />
          )}
        </div>
      </div>
      <div className="flex h-8 shrink-0 overflow-hidden border-b [scrollbar-gutter:stable]">
        <div className="relative flex min-w-0 flex-1 items-center pl-3">
          <div className="flex min-w-0 flex-1 items-center gap-2">{heading}</div>
          {(
            [
              ["Zoom in", ZoomIn, () => viewport.magnified(ZOOM_STEP, 0.5)],
              ["Zoom out", ZoomOut, () => viewport.magnified(1 / ZOOM_STEP, 0.5)],
              ["Show the whole run", Scan, () => undefined],
            ] as const
          ).map(([label, Icon, next]) => (
            <Button
              key={label}
              variant="quiet"
              square
              title={label}
              aria-label={label}
              aria-disabled={!zoom && Icon !== ZoomIn}
              className="focus-inset"
              onClick={() => onZoom(next())}
            >
              <Icon aria-hidden />
            </Button>
          ))}
        </div>
        <div className={clsx(TRACK, "pointer-events-none")} />
      </div>
      {children}
    </div>
  );
}
