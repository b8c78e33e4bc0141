export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** The first of the largest groups, or an empty one. */
export function largest<Item>(groups: Item[][]): Item[] {
  return groups.reduce((best, group) => (group.length > best.length ? group : best), []);
}
