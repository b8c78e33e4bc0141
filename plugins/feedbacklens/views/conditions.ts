import type { Analysis } from "../documents";
import type { RowFilter } from "../queries/shapes";
import { GRAVES, GROUPS, LABELLERS, STAGES, STOPS } from "./labels";

const BURSTS = { any: "In a burst of look-alikes", none: "Without look-alikes" };

/** In words, the conditions of a filter that have no control of their own, each with the change that lifts it. */
export function conditionsOf(filter: RowFilter, analysis: Analysis): { label: string; lift: RowFilter }[] {
  const { themes, area, group, grave, burst, undated, sinceVersion, others, counted, compared } = filter;
  const themeName = (wanted: string) =>
    analysis.themes.find(({ id }) => id === wanted)?.name ?? "A theme that has gone";
  const labels: Partial<Record<keyof RowFilter, string | 0 | false>> = {
    themes: themes?.map(themeName).join(" or "),
    area: area && (analysis.areas.find(({ id }) => id === area)?.name ?? area),
    group: group && GROUPS[group].label,
    passed: filter.passed && STAGES[filter.passed],
    stop: filter.stop && STOPS[filter.stop],
    labeller: filter.labeller && LABELLERS[filter.labeller],
    grave: grave && (grave === "any" ? "Grave reports" : GRAVES[grave]),
    burst: burst && (typeof burst === "number" ? `Burst ${burst}` : BURSTS[burst]),
    undated: undated && "Without a date",
    sinceVersion:
      sinceVersion && (others ? `Before version ${sinceVersion}` : `Version ${sinceVersion} or later`),
    counted: counted && "Rows that were analysed",
    compared: compared && "Without look-alike praise",
  };
  return Object.entries(labels).flatMap(([key, label]) =>
    label ? { label, lift: { [key]: undefined, ...(key === "sinceVersion" && { others: undefined }) } } : [],
  );
}
