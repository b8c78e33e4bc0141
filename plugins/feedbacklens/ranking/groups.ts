// What a row's label makes it count as. The figures and the query for their rows both ask here.
import type { Group } from "../documents";
import { type Labels, themeNumberOf } from "../rows/labels";
import { type Aside, asideSchema, kindSchema, PROBLEM_KINDS, type Role } from "../vocabulary";

const VAGUE = asideSchema.options.indexOf("vague") + 1;
const PRAISE = kindSchema.options.indexOf("praise");
const STATES_PROBLEM = kindSchema.options.map((kind) => PROBLEM_KINDS.includes(kind));
const ASIDE_GROUPS: Record<Aside, Group> = {
  empty: "empty",
  vague: "nothingSpecific",
  excluded: "excluded",
  failed: "failed",
};

/** Not empty, excluded or failed. */
export function isCounted({ aside }: Labels, index: number): boolean {
  return aside[index] === 0 || aside[index] === VAGUE;
}

/** A specific problem, wish or question. */
export function statesProblem({ aside, kind }: Labels, index: number): boolean {
  return aside[index] === 0 && STATES_PROBLEM[kind[index] ?? 0] === true;
}

/** A burst of complaints may be an outage, but a burst of praise is a campaign. */
export function inCampaign({ burst, kind }: Labels, index: number): boolean {
  return burst[index] !== 0 && kind[index] === PRAISE;
}

/** Returns a test of whether a row is in any of these themes. */
export function inThemes({ themeEnds, themes }: Labels, ids: string[]): (index: number) => boolean {
  const wanted = new Set(ids.map(themeNumberOf));
  return (index) => {
    for (let at = themeEnds[index - 1] ?? 0; at < (themeEnds[index] ?? 0); at += 1) {
      if (wanted.has(themes[at] ?? 0)) return true;
    }
    return false;
  };
}

/** Returns a function that gives a row's group in the accounting, whatever its date. */
export function grouper(labels: Labels, themes: { id: string; role: Role }[]): (index: number) => Group {
  const problemIds = themes.filter(({ role }) => role === "problem").map(({ id }) => id);
  const inProblemTheme = inThemes(labels, problemIds);
  return (index) => {
    const aside = labels.aside[index] ? asideSchema.options[(labels.aside[index] ?? 0) - 1] : undefined;
    if (aside) return ASIDE_GROUPS[aside];
    if (inProblemTheme(index)) return "problemThemes";
    if (labels.themeEnds[index] !== (labels.themeEnds[index - 1] ?? 0)) return "strengthThemes";
    return statesProblem(labels, index) ? "unthemedProblems" : "unthemedOther";
  };
}
