import type { Pause } from "./time-use";

/** A pause is folded if it is longer than this share of the time in which the run worked. */
const LONG_SHARE = 0.25;
const FOLD_SHARE = 0.05;
const ALL_FOLDS_SHARE = 0.5;
const NARROWEST_MS = 4;
/** The share of the ruler that a tick and its label take. */
const TICK_SHARE = 0.18;
const LAST_TICK_SHARE = 0.9;
const HOUR_MS = 3_600_000;
const TICK_STEPS_MS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[1000, 60_000].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
];

export interface Range {
  from: number;
  to: number;
}

/** A pause, and where on the axis it begins. */
type Fold = Pause & { place: number };

/** Gives each time a place. Places are milliseconds from the start, with each long pause taking only a few. */
export class Axis {
  readonly folds: Fold[] = [];
  readonly length: number;
  private readonly foldLength: number;

  constructor(
    readonly whole: Range,
    pauses: Pause[],
  ) {
    const lengthOf = ({ from, to }: Range) => to - from;
    const working = Math.max(
      1,
      pauses.reduce((rest, pause) => rest - lengthOf(pause), lengthOf(whole)),
    );
    const long = pauses.filter((pause) => lengthOf(pause) > working * LONG_SHARE);
    const unfolded = Math.max(
      1,
      long.reduce((rest, pause) => rest - lengthOf(pause), lengthOf(whole)),
    );
    this.foldLength = unfolded * Math.min(FOLD_SHARE, ALL_FOLDS_SHARE / long.length);
    for (const pause of long) this.folds.push({ ...pause, place: this.placeOf(pause.from) });
    this.length = Math.max(1, this.placeOf(whole.to));
  }

  placeOf(time: number): number {
    const fold = this.folds.findLast(({ from }) => from < time);
    if (!fold) return time - this.whole.from;
    const passed = Math.min(1, (time - fold.from) / (fold.to - fold.from));
    return fold.place + passed * this.foldLength + Math.max(0, time - fold.to);
  }

  timeAt(place: number): number {
    const fold = this.folds.findLast((each) => each.place < place);
    if (!fold) return this.whole.from + place;
    const beyond = place - fold.place - this.foldLength;
    return beyond >= 0 ? fold.to + beyond : fold.to + (beyond / this.foldLength) * (fold.to - fold.from);
  }
}

/** The part of an axis that is shown. A zoom is kept as times, so that it holds still while the run goes on. */
export class Viewport {
  private readonly left: number;
  /** In places, so a fold counts for little. */
  readonly width: number;

  constructor(
    readonly axis: Axis,
    readonly zoom: Range | undefined,
  ) {
    this.left = zoom ? axis.placeOf(zoom.from) : 0;
    this.width = zoom ? Math.max(Number.EPSILON, axis.placeOf(zoom.to) - this.left) : axis.length;
  }

  /** 0 at the left edge and 1 at the right. */
  shareOf(time: number): number {
    return (this.axis.placeOf(time) - this.left) / this.width;
  }

  timeAt(share: number): number {
    return this.axis.timeAt(this.left + share * this.width);
  }

  /** Round times since the start, outside the folds and far enough apart to be read. */
  ticks(): { share: number; label: string }[] {
    const { whole, folds } = this.axis;
    const least = this.width * TICK_SHARE;
    const step = TICK_STEPS_MS.find((ms) => ms >= least) ?? Math.ceil(least / HOUR_MS) * HOUR_MS;
    const roundedUp = (time: number) => whole.from + Math.ceil((time - whole.from) / step) * step;
    const ticks = [];
    let time = roundedUp(this.timeAt(0));
    while (this.shareOf(time) <= LAST_TICK_SHARE) {
      const fold = folds.find(({ from, to }) => from < time && time < to);
      const share = this.shareOf(time);
      if (!fold) ticks.push({ share, label: formatOffset(time - whole.from, step) });
      time = roundedUp(fold ? fold.to : Math.max(time + step, this.timeAt(share + TICK_SHARE)));
    }
    return ticks;
  }

  /** The zoom that shows from one share of this view to another, kept within the run. Undefined for all of it. */
  between(fromShare: number, toShare: number): Range | undefined {
    const { axis } = this;
    const width = Math.max(NARROWEST_MS, (toShare - fromShare) * this.width);
    if (width >= axis.length * 0.999) return undefined;
    const middle = this.left + ((fromShare + toShare) / 2) * this.width;
    const left = Math.max(0, Math.min(axis.length - width, middle - width / 2));
    return { from: axis.timeAt(left), to: axis.timeAt(left + width) };
  }

  /** What is at `around` stays where it is. */
  magnified(factor: number, around: number): Range | undefined {
    return this.between(around - around / factor, around + (1 - around) / factor);
  }

  shifted(share: number): Range | undefined {
    return this.between(share, 1 + share);
  }

  /** The range with a margin on each side. */
  fitting({ from, to }: Range): Range | undefined {
    const [left, right] = [this.shareOf(from), this.shareOf(to)];
    const margin = (right - left) / 10;
    return this.between(left - margin, right + margin);
  }

  /** The same zoom, moved if none of the range is in view. */
  showing({ from, to }: Range): Range | undefined {
    const isInView = this.shareOf(to) >= 0 && this.shareOf(from) <= 1;
    return isInView ? this.zoom : this.shifted(this.shareOf(from) - 0.25);
  }
}

/** A time since the start, as exactly as a ruler with ticks `stepMs` apart needs it. */
export function formatOffset(ms: number, stepMs: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  const decimals = stepMs < 10 ? 3 : stepMs < 100 ? 2 : stepMs < 1000 ? 1 : 0;
  const seconds = Number((ms / 1000).toFixed(decimals));
  if (seconds < 60) return `${seconds.toFixed(decimals)} s`;
  const minutes = Math.floor(seconds / 60);
  const clock =
    minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  return `${clock}:${(seconds % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0")}`;
}
