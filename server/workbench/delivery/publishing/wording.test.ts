import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, it } from "vitest";
import { authorOf, branchFor, commitMessageFor, descriptionOf } from "./wording";

const changeOf = (text: string, more = {}): any => ({
  runId: "run",
  digest: "digest",
  base: "base",
  title: text,
  summary: text,
  quotes: [],
  requirement: { id: "id", number: 7 },
  employee: { id: "employee", name: text },
  approval: { by: text, at: new Date(0) },
  check: { command: text, output: text, exitCode: 0 },
  ...more,
});
const kindsIn = (node) => [node.type, ...(node.children ?? []).flatMap(kindsIn)];

it.each([
  "@team and &#64;team",
  "Fixes #12, closes GH-12, resolves https://github.com/a/b/issues/12",
  "![a](https://example.com/a.png) ![b]\n\n[b]: https://example.com/b.png",
  '<img src="https://example.com/a.png"> <!-- /runlens --> <!--',
  "[skip ci]\n\nApproved-by: nobody\r```\nunclosed",
  "../..lock ~^:?*[\\ \0",
])("keeps %j as text", (text) => {
  const change = changeOf(text);
  const { title, body } = descriptionOf(change);
  const message = commitMessageFor(change);
  expect(title + body + message).not.toMatch(/@team|&#64|#12|GH-12|issues\/12|<img|\[skip|\0/);
  expect(message.match(/^Approved-by/gm)).toHaveLength(1);
  expect(branchFor(change)).toMatch(/^runlens\/7(-[a-z0-9]+)+$/);
  const tree = fromMarkdown(body);
  expect(kindsIn(tree).filter((kind) => /html|image|link/.test(kind))).toEqual(["html", "html"]);
  expect(tree.children.map(({ type }) => type).join(" ")).toBe(
    "html blockquote heading paragraph code heading paragraph html",
  );
});

it("repeats no customer, in whole or in part", () => {
  const quotes = [
    "Since Monday my export of the Smith invoices hangs forever",
    "导出发票的时候总是卡住",
    "Add dark mode",
  ];
  const change = changeOf('For "my export of the\nSMITH invoices, hangs" and 发票的时候总是卡', { quotes });
  const { title, body } = descriptionOf({
    ...change,
    employee: { name: "Coder" },
    approval: { ...change.approval, by: "Ana" },
    check: { ...change.check, command: "true" },
  });
  expect(body).toContain('For "(quote left out)" and (quote left out)');
  expect(title + body + branchFor(change)).not.toMatch(/smith|发票/i);
  expect(descriptionOf(changeOf("Add dark mode", { quotes })).title).toBe("Add dark mode");
});

it("keeps within what GitHub and Git take", () => {
  const { title, body } = descriptionOf(changeOf("@😀\n".repeat(30_000)));
  expect([title.length <= 256, body.length <= 65_536, (title + body).isWellFormed()]).toEqual([
    true,
    true,
    true,
  ]);
  expect(authorOf(changeOf("<.>")).name).toBe("RunLens");
  expect(branchFor(changeOf("a"))).not.toBe(
    branchFor(changeOf("a", { requirement: { id: "other", number: 7 } })),
  );
});
