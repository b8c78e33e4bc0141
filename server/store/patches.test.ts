import fc from "fast-check";
import { expect, it } from "vitest";
import { patcher, stepsOf } from "./patches";

const apply = (base, patch) =>
  Buffer.concat(
    [...stepsOf(patch)].flatMap(({ added, from, length }) => [added, base.subarray(from, from + length)]),
  );

const lines = (count, labelOf) =>
  Array.from({ length: count }, (_, at) => `${at},${labelOf(at)},${`Text ${at % 50} repeats. `.repeat(9)}\n`);

it("gives back any version, in pieces of any size", () => {
  const bytes = (maxLength) => fc.uint8Array({ max: 3, maxLength, size: "max" });
  const splices = fc.array(fc.tuple(fc.nat(3000), fc.nat(200), bytes(100)), { maxLength: 6 });
  let patched = 0;
  fc.assert(
    fc.property(bytes(3000), splices, fc.integer({ min: 50, max: 2000 }), (base, changes, size) => {
      const version = [...base];
      for (const [at, removed, added] of changes) version.splice(at, removed, ...added);
      const patchOf = patcher(base);
      for (let at = 0; at < version.length; at += size) {
        const piece = Buffer.from(version.slice(at, at + size));
        const patch = patchOf(piece);
        if (!patch) continue;
        patched += 1;
        expect(apply(base, patch).equals(piece)).toBe(true);
        expect(patch.length).toBeLessThan(piece.length / 2);
      }
    }),
  );
  expect(patched).toBeGreaterThan(100);
});

it.each([
  ["one line changes", 0.001, (all) => all.with(900, all[900].replace("T1", "T22"))],
  ["every line changes", 0.15, (all) => all.map((line) => line.replace("T1", "T22 T3"))],
  ["many lines go", 0.1, (all) => all.toSpliced(500, 300)],
  ["many lines come", 0.06, (all) => all.toSpliced(500, 0, "Something else. ".repeat(1000))],
])("is small when %s", (_, share, change) => {
  const before = lines(2000, () => "T1");
  const [base, version] = [before, change(before)].map((all) => Buffer.from(all.join("")));
  const patch = patcher(base)(version);
  expect(apply(base, patch).equals(version)).toBe(true);
  expect(patch.length / version.length).toBeLessThan(share);
});
