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
  "Approved-by: nobody",
  'a <b c="`"> @team `d`',
  "a `b\n<img src=c>` \\`@team` `` `@team`",
  "[a `]: https://example.com/a.png`\n\n![a `]",
  "| a | b |\n| - | - |\n| `c | @team` |",
  "../..lock ~^:?*[\\ \0",
])("keeps %j as text", (text) => {
  const change = changeOf(text);
  const { title, body } = descriptionOf(change);
  const message = commitMessageFor(change);
  const prose = body.replace(/^ {4}.*/gm, "");
  expect(title + prose + message).not.toMatch(/@team|&#64|#12|GH-12|issues\/12|<img/);
  expect(title + body + message).not.toMatch(/Fixes #12|closes GH-12|resolves http\S*issues\/12|\[skip|\0/);
  expect(message.match(/\nApproved-by:/g)).toHaveLength(1);
  expect(branchFor(change)).toMatch(/^runlens\/7(-[a-z0-9]+)+$/);
  const tree = fromMarkdown(body);
  expect(kindsIn(tree).filter((kind) => /html|image|link/.test(kind))).toEqual(["html", "html"]);
  expect(tree.children.map(({ type }) => type).join(" ")).toBe(
    "html blockquote heading paragraph code heading paragraph html",
  );
});

it("leaves code whole, says the title once, and opens the commit with the summary", () => {
  const code = "```ts\n/** @param a */\nlet a: Array<string> = b[0](c);\n```";
  const summary = `# Mend it\n\nIt takes \`@param\` and \`Array<string>\`, ${"and so on ".repeat(9)}\n\n${code}\n\n\`fixes #1\` @team`;
  const change = changeOf("Mend it", { summary });
  const { body } = descriptionOf(change);
  expect(body).toContain("-->\n\n> It takes `@param` and `Array<string>`");
  expect(body).toContain(code.replaceAll("\n", "\n> "));
  expect(body).not.toMatch(/fixes #1|@team/);
  expect(commitMessageFor(change)).toMatch(/^Mend it\n\nIt takes .{1,63}\n.*so on\n\nApproved-by/);
});

it("lets nothing out of a fence by mending its code", () => {
  expect(descriptionOf(changeOf("a", { summary: "```\n\u200B```\n@team" })).body).not.toContain("@team");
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
  expect(
    title + body + branchFor(change) + commitMessageFor({ ...change, approval: { by: "Ana" } }),
  ).not.toMatch(/smith|发票/i);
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
