import type { Analysis } from "../analysis";
import { figure, where } from "./wording";

export const PLACEHOLDERS =
  "{L120} for a line that you cite, {P3.count}, {P3.first} or {P3.last} for a pattern, " +
  "and {B1.count}, {B1.start} or {B1.end} for a burst";

export const PLACEHOLDER = /\{([LPB]\d{1,9}(?:\.\w{1,20})?)\}/g;

export function valueFor(name: string, { citations, patterns, bursts }: Analysis): string | undefined {
  const [id, field] = name.split(".");
  const [cited, pattern, burst] = [
    citations.find((each) => each.id === name),
    patterns.find((each) => each.id === id),
    bursts.find((each) => each.id === id),
  ];
  if (cited) return `line ${cited.line}`;
  const counted = pattern ?? burst;
  if (counted && field === "count") return figure(counted.count);
  if (pattern && (field === "first" || field === "last")) return where(pattern[field]);
  if (burst && (field === "start" || field === "end")) return where(burst[field]);
  return undefined;
}

/** A model's prose as plain text, with its figures filled in. */
export const filled = (prose: string, analysis: Analysis) =>
  prose.replace(PLACEHOLDER, (whole, name) => valueFor(name, analysis) ?? whole);
