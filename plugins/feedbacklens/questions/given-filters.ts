import { z } from "zod";
import { ToolError } from "@/server/runtime/contract";
import type { Rows } from "../rows/rows";
import { segmentValues } from "./segments";
import type { Filters } from "./shapes";

const version = z.string().regex(/^\d{1,6}(\.\d{1,6}){0,4}$/);
const values = z.array(z.string().trim().min(1).max(200)).max(20);

/** Filters as a model gives them. It is never shown a segment's values, so it can name only those it was asked about. */
export const givenFiltersSchema = z
  .strictObject({
    segments: values.describe(
      'Values of a column such as country or plan, as the file spells them: "Germany".',
    ),
    notSegments: values,
    ratings: z.array(z.int().min(0).max(100)).max(101),
    versions: z.array(version).max(20).describe('"10" takes in "10.6".'),
    sinceVersion: version,
    untilVersion: version,
    since: z.iso.date(),
    until: z.iso.date(),
  })
  .partial();
export type GivenFilters = z.infer<typeof givenFiltersSchema>;

export function resolveFilters(rows: Rows, given: GivenFilters): Filters {
  const { segments = [], notSegments = [], ratings = [], versions = [], ...others } = given;
  const { ratingColumn, versionColumn, dateColumn } = rows.source;
  const refuse = (what: string) => new ToolError(`This file has no ${what}. Leave that filter out.`);
  if (ratings.length > 0 && !ratingColumn) throw refuse("ratings");
  if ((versions.length > 0 || given.sinceVersion || given.untilVersion) && !versionColumn)
    throw refuse("versions");
  if ((given.since || given.until) && !dateColumn) throw refuse("dates");

  const filters: Filters = {
    ...(ratings.length > 0 && { ratings: [...new Set(ratings)].sort((a, b) => a - b) }),
    ...(versions.length > 0 && { versions }),
    ...others,
  };
  const known = segmentValues(rows);
  for (const [names, not] of [
    [segments, false],
    [notSegments, true],
  ] as const) {
    for (const name of names) {
      const matches = known.filter(({ value }) => value.toLowerCase() === name.toLowerCase());
      if (matches.length === 0) throw refuse(`segment "${name}"`);
      for (const match of matches) if (match.column === matches[0]?.column) addSegment(filters, match, not);
    }
  }
  return filters;
}

function addSegment(filters: Filters, segment: ReturnType<typeof segmentValues>[number], not: boolean): void {
  const { column, name, value } = segment;
  filters.segments ??= [];
  const known = filters.segments.find((each) => each.column === column && each.not === not);
  if (known) known.values = [...new Set([...known.values, value])];
  else filters.segments.push({ column, name, values: [value], not });
}
