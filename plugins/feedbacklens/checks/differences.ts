import { isDeepStrictEqual } from "node:util";

/** One phrase for each field of `computed` that `stated` gives otherwise. */
export function differences<Computed extends object>(
  stated: NoInfer<Computed>,
  computed: Computed,
  basis: string,
): string[] {
  const statedValues = new Map(Object.entries(stated));
  return Object.entries(computed)
    .filter(([field, value]) => !isDeepStrictEqual(statedValues.get(field), value))
    .map(
      ([field, value]) =>
        `${field} is ${JSON.stringify(statedValues.get(field))}, but ${basis} gives ${JSON.stringify(value)}`,
    );
}

export function repeated<Id>(ids: Id[]): Id[] {
  const seen = new Set<Id>();
  return [...new Set(ids.filter((id) => seen.size === seen.add(id).size))];
}
