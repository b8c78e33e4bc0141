import type { Analysis, Span, Trend } from "../documents";
import { ratingRange, round, sampleOf } from "./figures";
import type { Ledger } from "./ledger";
import { chanceAmongPeople, chanceOfDifference, exceeds, isSupported, type Shares } from "./significance";

const LEAST_CHANGE = 1.5;
/** Of the rating scale: a tenth of a star. */
const LEAST_RATING_CHANGE = 0.025;
const LEAST_RATINGS = 30;
/** A theme with fewer rows could not pass the test, so it is not tried and adds nothing to the correction. */
const LEAST_ROWS = 5;

/** Returns a function that compares a set of rows' share of the period with its share before. */
export function trendFinder(ledger: Ledger, themes: Uint32Array[]): (own: Uint32Array) => Trend | null {
  const { comparison, voices, counted } = ledger;
  if (!comparison) return () => null;
  const sharesIn = (span: Span) => {
    const all = ledger.within(span, counted);
    const people = voices.distinct(all).length;
    return (own: Uint32Array): Shares => {
      const rows = ledger.within(span, own);
      return {
        rows: { count: rows.length, of: all.length },
        people: { count: voices.distinct(rows).length, of: people },
      };
    };
  };
  const [sharesBefore, sharesNow] = [sharesIn(comparison.before), sharesIn(comparison.now)];
  const both = { from: comparison.before.from, to: comparison.now.to };
  const isTried = (own: Uint32Array) => ledger.within(both, own).length >= LEAST_ROWS;
  const comparisons = 2 * themes.filter(isTried).length;
  return (own) => {
    const [before, now] = [sharesBefore(own), sharesNow(own)];
    const isAbove = (more: Shares, less: Shares) =>
      isTried(own) &&
      exceeds(more.rows, less.rows, LEAST_CHANGE) &&
      isSupported(chanceAmongPeople(more, less), comparisons);
    const isNew = () => ledger.within({ from: "0000-01-01", to: comparison.before.to }, own).length === 0;
    const direction = isAbove(now, before)
      ? isNew()
        ? "new"
        : "rising"
      : isAbove(before, now)
        ? "falling"
        : "unclear";
    return { direction, before: before.rows, now: now.rows };
  };
}

export function ratingTrend(ledger: Ledger): Analysis["totals"]["rating"] {
  const { comparison, rows, voices, counted } = ledger;
  if (!comparison) return null;
  const ratingsIn = (span: Span) => {
    const all = ledger.within(span, counted);
    return { rows: sampleOf(rows.rating, all), people: sampleOf(rows.rating, voices.distinct(all)) };
  };
  const [before, now] = [ratingsIn(comparison.before), ratingsIn(comparison.now)];
  if (Math.min(before.people.size, now.people.size) < LEAST_RATINGS) return null;
  const change = now.rows.mean - before.rows.mean;
  const changed =
    Math.abs(change) >= LEAST_RATING_CHANGE * ratingRange(rows) &&
    Math.sign(change) === Math.sign(now.people.mean - before.people.mean) &&
    isSupported(chanceOfDifference(before.people, now.people), 1);
  return {
    direction: changed ? (change > 0 ? "rising" : "falling") : "unclear",
    before: round(before.rows.mean, 1),
    now: round(now.rows.mean, 1),
  };
}
