import type { WorkItemContext } from "@/server/runtime/contract";
import type { Item } from "../documents";
import { themeIdOf, themeNumberOf } from "../rows/labels";
import type { ProjectRecord } from "./record";

/** The key of a theme that this run is the first to propose. */
export const firstKeyOf = (runId: string, number: number) => `${runId}:${themeIdOf(number)}`;

/**
 * Returns a function that gives each of a run's items, in turn, the first key that the project has for its oldest
 * theme. Ids would not do: an item's is its run's own, and a theme's can change when an approval is withdrawn.
 */
export function lastingKeys(
  { runId, firstRunOf }: WorkItemContext<unknown>,
  start: ProjectRecord | null,
  project: ProjectRecord | null,
) {
  function keyOfTheme(number: number): string {
    const own = start?.themes.find((theme) => theme.number === number)?.keys[0] ?? firstKeyOf(runId, number);
    const key = project?.themes.find(({ keys }) => keys.includes(own))?.keys[0] ?? own;
    // A follow-up keeps its run's themes, and takes its place in the project.
    return key.replace(/^[^:]+/, (id) => firstRunOf(id));
  }
  const taken = new Set<string>();
  return ({ id, themeIds }: Pick<Item, "id" | "themeIds">): string => {
    const oldestFirst = themeIds.map(themeNumberOf).sort((a, b) => a - b);
    const key = oldestFirst.map(keyOfTheme).find((each) => !taken.has(each)) ?? `${runId}:${id}`;
    taken.add(key);
    return key;
  };
}
