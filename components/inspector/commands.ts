import type { Span } from "./build-timeline";
import type { Range, Viewport } from "./timeline/axis";
import { ancestorsOf, isError, nextPassing } from "./timeline/rows";
import type { Rows } from "./use-rows";
import { ZOOM_STEP } from "./waterfall";

const PAGE_ROWS = 15;
const PAN_SHARE = 0.25;

export function treeCommands(
  list: Rows,
  selected: Span | undefined,
  select: (span: Span | undefined) => void,
) {
  const { rows, root, test } = list;
  const at = () => (selected ? rows.indexOf(selected) : -1);
  const goTo = (index: number) => select(rows[Math.max(0, Math.min(rows.length - 1, index))]);
  const showsChildren = () => selected !== undefined && rows[at() + 1]?.parent === selected;
  return {
    previous: () => goTo(at() - 1),
    next: () => goTo(at() + 1),
    previousPage: () => goTo(at() - PAGE_ROWS),
    nextPage: () => goTo(at() + PAGE_ROWS),
    first: () => goTo(0),
    last: () => goTo(rows.length),
    open: () => selected && (showsChildren() ? goTo(at() + 1) : list.setOpen(selected, true)),
    close: () =>
      selected && (showsChildren() ? list.setOpen(selected, false) : select(ancestorsOf(selected)[0])),
    openAll: () => list.setAllOpen(true),
    closeAll() {
      list.setAllOpen(false);
      select(selected && ancestorsOf(selected).at(-1));
    },
    nextMatch: () => select(nextPassing(root, selected, test ?? isError, 1)),
    previousMatch: () => select(nextPassing(root, selected, test ?? isError, -1)),
  };
}

export function zoomCommands(
  viewport: Viewport,
  line: Range | undefined,
  zoomTo: (zoom: Range | undefined) => void,
) {
  const share = line ? (viewport.shareOf(line.from) + viewport.shareOf(line.to)) / 2 : -1;
  const around = share >= 0 && share <= 1 ? share : 0.5;
  return {
    zoomIn: () => zoomTo(viewport.magnified(ZOOM_STEP, around)),
    zoomOut: () => zoomTo(viewport.magnified(1 / ZOOM_STEP, around)),
    zoomToLine: () => line && zoomTo(viewport.fitting(line)),
    zoomToRun: () => zoomTo(undefined),
    earlier: () => zoomTo(viewport.shifted(-PAN_SHARE)),
    later: () => zoomTo(viewport.shifted(PAN_SHARE)),
  };
}
