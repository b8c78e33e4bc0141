import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "@/server/runtime/contract";
import { analyzeTask } from "./analysis";
import { MAX_BYTES, MAX_LINES } from "./lines";

const analyze = async (text: string) => analyzeTask.run({ name: "notes.md", bytes: Buffer.from(text) });
const outline = async (text: string) =>
  (await analyze(text)).headings.map(({ level, text, line }) => [level, text, line]);

describe("headings", () => {
  it.each([
    ["closing hashes", "## Plan ##", [[2, "Plan", 1]]],
    ["a hashtag, or seven hashes", "#plan\n\n####### deep", []],
    [
      "underlined text",
      "One\nline more\n===\n\nTwo\n---",
      [
        [1, "One line more", 1],
        [2, "Two", 5],
      ],
    ],
    ["code", "```sh\n# comment\n```\n\n    # indented\n\n~~~\n# unclosed", []],
    ["a comment", "<!--\n# hidden\n-->\n# Shown", [[1, "Shown", 4]]],
    ["a table above a rule", "| a |\n|---|\n| b |\n---", []],
    ["markup", "# *A* `b` [c][d] ![e](f) <i>g</i><br>&amp; \\*\n\n[d]: /url", [[1, "A b c e g & *", 1]]],
    ["front matter", "---\n# comment\ntitle: Notes\n---\n# Real", [[1, "Real", 5]]],
    [
      "text between two rules",
      "---\n# One\nTwo\n---",
      [
        [1, "One", 2],
        [2, "Two", 3],
      ],
    ],
    ["front matter that never closes", "---\ntitle: Notes\n\n# Real", [[1, "Real", 4]]],
    ["a byte order mark", "\ufeff# 标题", [[1, "标题", 1]]],
    ["a deep list", `${"- ".repeat(15)}item\n\n# After`, [[1, "After", 3]]],
  ])("reads %s", async (_, text, expected) => {
    expect(await outline(text)).toEqual(expected);
  });

  it("finds exactly the headings that a document was built from, whatever its line endings", async () => {
    const words = fc.array(fc.constantFrom("plan", "Q3", "café", "总结", "🙂"), {
      minLength: 1,
      maxLength: 4,
    });
    const block = fc.tuple(words, fc.integer({ min: 1, max: 6 })).chain(([parts, level]) => {
      const text = parts.join(" ");
      return fc.constantFrom(
        { lines: [`${"#".repeat(level)} ${text}`], heading: { level, text } },
        { lines: [text, "==="], heading: { level: 1, text } },
        { lines: [text, "---"], heading: { level: 2, text } },
        { lines: ["```", `# ${text}`, "", "```"] },
        { lines: [`- ${text}`, `- ${text}`] },
        { lines: [text, text] },
      );
    });
    const blocks = fc.array(block, { minLength: 1, maxLength: 12 });
    const ending = fc.constantFrom("\n", "\r\n", "\r");

    await fc.assert(
      fc.asyncProperty(
        blocks,
        ending,
        fc.boolean(),
        fc.boolean(),
        async (blocks, eol, hasFrontMatter, hasFinalEol) => {
          const lines = hasFrontMatter ? ["---", "title: Notes", "---"] : [];
          const headings = [];
          for (const block of blocks) {
            if (lines.length > 0) lines.push("");
            if (block.heading) headings.push({ ...block.heading, line: lines.length + 1 });
            lines.push(...block.lines);
          }
          const text = lines.join(eol) + (hasFinalEol ? eol : "");
          expect(await analyze(text)).toEqual({ lineCount: lines.length, headings });
        },
      ),
    );
  });
});

describe("limits", () => {
  it("counts blank lines at the end, up to the last line allowed", async () => {
    expect((await analyze(`a${"\n".repeat(MAX_LINES)}`)).lineCount).toBe(MAX_LINES);
  });

  it.each([
    ["too many bytes", "a".repeat(MAX_BYTES + 1), /limit of 2 MB/],
    ["too many lines", "a\n".repeat(MAX_LINES + 1), /limit of 100,000 lines/],
    ["nesting that would hide later headings", `${"- ".repeat(200)}item\n\n# After`, /deeply nested/],
    ["quotations that take quadratic time", "> # a\nb\n".repeat(5_000), /quotations/],
    ["lists that take a gigabyte", `${"- ".repeat(9)}a\n`.repeat(40_000), /too many/],
  ])("refuses %s", async (_, text, message) => {
    const error = await analyze(text).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});
