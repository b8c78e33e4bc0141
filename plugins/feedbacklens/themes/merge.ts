/** Joins the two closest groups, again and again, while they are at least `least` alike. */
export function mergeClosest<Group>(
  groups: Group[],
  {
    likeness,
    join,
    least,
  }: { likeness(a: Group, b: Group): number; join(a: Group, b: Group): Group; least: number },
): Group[] {
  const left = new Set<Group>();
  let pairs: { a: Group; b: Group; alike: number }[] = [];
  const enter = (a: Group) => {
    for (const b of left) {
      const alike = likeness(a, b);
      if (alike >= least) pairs.push({ a, b, alike });
    }
    left.add(a);
  };
  groups.forEach(enter);
  while (pairs.length > 0) {
    const { a, b } = pairs.reduce((best, pair) => (pair.alike > best.alike ? pair : best));
    left.delete(a);
    left.delete(b);
    pairs = pairs.filter((pair) => left.has(pair.a) && left.has(pair.b));
    enter(join(a, b));
  }
  return [...left];
}
