import fc from "fast-check";
import { expect, it } from "vitest";
import { Passages } from "./passages";

const of = (...lines: string[]) => new Passages("report.md", lines.join("\n"));

it("follows a repeated passage with its heading, and never hands its thread to another", () => {
  const { subject, passage } = of("# A", "Fix it.", "# B", "Fix it.", "# C", "Fix it.").at(4, 4);
  expect(of("# B", "Fix it.", "# A", "Fix it.").lineOf(subject, passage)).toBe(2);
  expect(of("# A", "Fix it.", "# C", "Fix it.").lineOf(subject, passage)).toBeUndefined();
  expect(of("# A", "Fix it.").lineOf(subject, passage)).toBeUndefined();
});

it("labels a passage by its words, and knows none in blank lines or past the end", () => {
  const document = of("## The **big** one", "", `${"x".repeat(199)}😀${"y".repeat(5000)}`);
  expect(document.at(1, 1).label).toBe("The big one");
  expect(document.at(3, 3).label).toBe(`${"x".repeat(199)}…`);
  expect([document.at(2, 2), document.at(3, 4), document.at(3, 1)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

it("finds every passage again, after lines are added above and whatever the line breaks", () => {
  const line = fc.constantFrom("# A", "# B", "a", "a b", "- a", "\0", "😀".repeat(1001), "");
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.nat(), fc.nat(2), (lines, start, more) => {
      const from = (start % lines.length) + 1;
      const found = of(...lines).at(from, from + more);
      fc.pre(found !== undefined);
      const moved = new Passages("report.md", ["New.", ...lines].join("\r\n"));
      expect(moved.lineOf(found.subject, found.passage)).toBe(from + 1);
    }),
  );
});
