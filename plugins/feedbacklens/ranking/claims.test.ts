import fc from "fast-check";
import { expect, it } from "vitest";
import { LAST_DAY, labelOf } from "../publishing/testing/publish";
import { buildLabels } from "../rows/labels";
import { rowsOf } from "../testing/rows";
import { Ledger } from "./ledger";
import { chanceOfDifference, chanceOfExcess } from "./significance";
import { measurer } from "./standing";

const COUNT = 3_000;
const THEMES = 30;
const blank = await rowsOf(`review\n${"The bell is broken\n".repeat(COUNT)}`);
const outlines = Array.from({ length: THEMES }, (_, at) => ({
  id: `T${at + 1}`,
  role: "problem",
  areaId: null,
}));
const seeds = fc.noBias(fc.integer({ min: 1, max: 2 ** 31 - 2 }));

/** Volume grows over time, and a few customers write much. Nothing else depends on anything, unless planted. */
function measured(seed: number, plant = (_row, _random) => {}) {
  let state = seed;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const records = Array.from({ length: COUNT }, () => {
    const row = {
      ago: Math.floor(200 * random() ** 1.5),
      theme: 1 + Math.floor(THEMES * random() ** 2),
      version: 1 + Math.floor(12 * random()),
      plan: 1 + Math.floor(6 * random() ** 2),
      rating: 1 + Math.floor(5 * random()),
      customer: 1 + Math.floor(4_000 * random() ** 3),
    };
    plant(row, random);
    return row;
  });
  const category = (field, prefix) => ({
    values: ["", ...Array.from({ length: 12 }, (_, at) => `${prefix}${at + 1}`)],
    codes: Uint32Array.from(records, (row) => row[field]),
  });
  const rows = {
    ...blank,
    day: Float64Array.from(records, ({ ago }) => LAST_DAY - ago),
    rating: Float64Array.from(records, ({ rating }) => rating),
    customer: Uint32Array.from(records, ({ customer }) => customer),
    version: category("version", "4."),
    segments: [category("plan", "plan ")],
  };
  const labels = buildLabels(COUNT, (at) => labelOf({ themes: [records[at].theme] }));
  return measurer(new Ledger(rows, labels, {}), outlines);
}

/** Gives the last theme to a share of the rows that pass the test, and to no others. */
const planted = (test, share) => (row, random) => {
  if (row.theme === THEMES) row.theme = 1;
  if (test(row) && random() < share) row.theme = THEMES;
};
const whenPlanted = (plant, check) =>
  fc.assert(
    fc.property(seeds, (seed) => check(measured(seed, plant).theme(`T${THEMES}`))),
    { seed: 1, numRuns: 15 },
  );

it("claims something of shuffled dates, versions and segments in at most one file in twenty, for each family", () => {
  const files = fc.sample(seeds, { seed: 1, numRuns: 100 }).map((seed) => {
    const measure = measured(seed);
    return { themes: outlines.map(({ id }) => measure.theme(id)), rating: measure.file().totals.rating };
  });
  const claiming = (test) => files.filter(({ themes }) => themes.some(test)).length;
  expect(claiming(({ trend }) => trend.direction !== "unclear")).toBeLessThanOrEqual(5);
  expect(claiming(({ contrasts }) => contrasts.length > 0)).toBeLessThanOrEqual(5);
  expect(claiming(({ ended }) => ended)).toBe(0);
  expect(files.filter(({ rating }) => rating.direction !== "unclear").length).toBeLessThanOrEqual(8);
});

it("finds a problem that is new, rising or falling", () => {
  const heading = (direction) => (theme) => theme.trend.direction === direction && theme.ended === null;
  whenPlanted(
    planted(({ ago }) => ago < 90, 0.03),
    heading("new"),
  );
  const shares = (before, now) => (row, random) =>
    planted(() => true, row.ago < 90 ? now : before)(row, random);
  whenPlanted(shares(0.015, 0.08), heading("rising"));
  // The volume grows by two thirds, so the share must fall further before the rows a day do.
  whenPlanted(shares(0.12, 0.025), heading("falling"));
});

it("finds the release that brought a problem, in the order of versions, and the segment that has it", () => {
  const finds = (contrast) => (theme) =>
    void expect(theme.contrasts).toContainEqual(expect.objectContaining(contrast));
  whenPlanted(
    planted(({ version }) => version >= 9, 0.12),
    finds({ scope: "since_version", value: "4.9" }),
  );
  whenPlanted(
    planted(({ version }) => version === 3, 0.15),
    finds({ scope: "version", value: "4.3" }),
  );
  whenPlanted(
    planted(({ plan }) => plan === 4, 0.15),
    finds({ scope: "segment", value: "plan 4" }),
  );
});

it("finds an incident that has ended, but not one that goes on or sits on a standing problem", () => {
  const outage = ({ ago }) => ago >= 50 && ago < 56;
  whenPlanted(planted(outage, 0.4), ({ ended }) => ended.from >= "2025-06-06" && ended.to <= "2025-06-11");
  whenPlanted(
    planted(({ ago }) => ago < 8, 0.2),
    ({ ended }) => ended === null,
  );
  const standing = (row, random) => planted(() => true, outage(row) ? 1 : 0.04)(row, random);
  whenPlanted(standing, ({ ended }) => ended === null);
});

it("takes no trend from one customer who writes again and again", () => {
  const oneVoice = (row, random) => {
    planted(({ ago }) => ago < 30, 0.1)(row, random);
    if (row.theme === THEMES) row.customer = 1;
  };
  whenPlanted(oneVoice, ({ trend, inPeriod }) => trend.direction === "unclear" && inPeriod.reach === 1);
});

// The right values are SciPy's: binom.sf, and ttest_ind_from_stats with equal_var=False.
it.each([
  [7, 1_000, 0, 1_000, 0.0078125],
  [19, 3_400, 3, 3_000, 0.00113845],
  [51_000, 500_000, 50_000, 500_000, 0.000834815],
])("gives the exact chance of %i in %i against %i in %i", (count, of, rest, ofRest, chance) => {
  expect(chanceOfExcess({ count, of }, { count: rest, of: ofRest }) / chance).toBeCloseTo(1, 3);
});

it("gives Welch's chance", () => {
  const chance = chanceOfDifference(
    { size: 40, mean: 3.1, variance: 2 },
    { size: 90, mean: 3.7, variance: 1 },
  );
  expect(chance).toBeCloseTo(0.0184011, 5);
});
