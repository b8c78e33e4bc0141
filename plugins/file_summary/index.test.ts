import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { checkDocuments, runPlugin, runPluginCalls } from "@/server/runtime/testing/run-plugin";
import { fileSummary } from ".";

const file = (text: string, name = "notes.md") => ({ name, bytes: Buffer.from(text) });
const NOTES = file(
  "Draft. Do not share.\n\n# Launch\n\nWe ship in May. Probably.\n\n### Risks\n\n招聘太慢。预算不足。\n",
);

async function summarize(source) {
  const { status, error, documents } = await runPlugin(fileSummary, source);
  expect({ status, error }).toEqual({ status: "succeeded", error: null });
  return documents;
}

describe("without a model", () => {
  it("writes the analysis and an extractive summary", async () => {
    const documents = await summarize(NOTES);
    expect(JSON.parse(documents["document_analysis.json"])).toEqual({
      lineCount: 9,
      headings: [
        { level: 1, text: "Launch", line: 3 },
        { level: 3, text: "Risks", line: 7 },
      ],
    });
    expect(documents["summary.md"]).toMatch(/^# Summary of notes.md\n\nThis summary is extractive/);
    expect(documents["summary.md"]).toContain("- “Draft.” (line 1)");
    expect(documents["summary.md"]).toContain(
      "- **Launch** (line 3): “We ship in May.”\n  - **Risks** (line 7): “招聘太慢。”",
    );
  });

  it("reads and analyses together, and summarises after both", async () => {
    const { events } = await runPlugin(fileSummary, NOTES);
    const order = events
      .filter(({ type }) => /^tool\.(started|finished)/.test(type))
      .map(({ type }) => type.slice(5));
    expect(order).toEqual(["started", "started", "finished", "finished", "started", "finished"]);
  });

  it("keeps a long file's main headings, and says how many it left out", async () => {
    const chapters = Array.from({ length: 40 }, (_, index) => `# Chapter ${index + 1}\n## a\n## b\n`);
    const summary = (await summarize(file(chapters.join(""))))["summary.md"];
    expect(summary).toContain("**Chapter 40** (line 118)");
    expect(summary).toContain("Not shown: 60 more headings.");
  });

  it("says so when there is nothing to quote", async () => {
    expect((await summarize(file("```\ncode\n```")))["summary.md"]).toContain("no headings or paragraphs");
  });

  it("lets no markup of the file or its name into the summary", async () => {
    const markup = [
      "<img src=x>",
      "![a](b)",
      "[a](b)",
      "<a:b>",
      "`c`",
      "*",
      "_",
      "\\",
      "# ",
      "1. ",
      "- ",
      "> ",
      " ",
      "a",
    ];
    const text = fc.array(fc.constantFrom(...markup), { maxLength: 8 }).map((parts) => parts.join(""));
    // Escaped in the source, markup survives parsing as the text of a heading or a paragraph.
    const literal = (text: string) => text.replace(/[^\sa-z\d]/g, "\\$&");
    await fc.assert(
      fc.asyncProperty(text, text, text, async (name, heading, body) => {
        const source = file(`${literal(body)}\n\n# ${literal(heading)}\n\n${body}\n`, `${name}.md`);
        const html = new MarkdownIt("commonmark").render((await summarize(source))["summary.md"]);
        expect(html.replace(/<\/?(h1|h2|p|ul|li|strong)>/g, "")).not.toContain("<");
      }),
      { numRuns: 50 },
    );
  });

  it.each([
    ["an empty file", file(" \n"), /notes.md is empty/],
    [
      "a binary file",
      { name: "a.png", bytes: Buffer.from("89504e470d0a1a0a0000000d49484452", "hex") },
      /binary/,
    ],
  ])("fails on %s, naming the cause", async (_, source, message) => {
    const { status, error } = await runPlugin(fileSummary, source);
    expect(status).toBe("failed");
    expect(error.message).toMatch(message);
  });
});

describe("with a model", () => {
  const run = (markdown: string) =>
    runPluginCalls(fileSummary, NOTES, [
      ["analyze_structure", {}],
      ["write_summary", { markdown }],
    ]);

  it("succeeds once both documents are valid, with no call to read_text", async () => {
    expect(await run("# Launch\n\nIn May.")).toMatchObject({
      status: "succeeded",
      documents: { "summary.md": "# Launch\n\nIn May." },
    });
  });

  it("leaves it to the stop hook to refuse a summary without a heading", async () => {
    const { status, error, results } = await run("In May.");
    expect(results[1]).toBe("Wrote summary.md.");
    expect(status).toBe("failed");
    expect(error.message).toMatch(/heading/);
  });

  it("returns the lines asked for", async () => {
    const { results } = await runPluginCalls(fileSummary, NOTES, [["read_text", { fromLine: 3, toLine: 5 }]]);
    expect(results[0]).toBe("# Launch\n\nWe ship in May. Probably.\n\n[Lines 3 to 5 of 9.]");
  });
});

it.each([
  ["lineCount", (analysis) => analysis.lineCount++],
  ["headings[0]", (analysis) => analysis.headings[0].line++],
  ["headings[1]", (analysis) => analysis.headings.pop()],
  ["headings[2]", (analysis) => analysis.headings.push({ level: 1, text: "Invented", line: 9 })],
])("names %s when it was changed by hand", async (subject, change) => {
  const documents = await summarize(NOTES);
  const analysis = JSON.parse(documents["document_analysis.json"]);
  change(analysis);
  const changed = { ...documents, "document_analysis.json": JSON.stringify(analysis) };
  expect(await checkDocuments(fileSummary, NOTES, changed)).toMatchObject([{ subject }]);
});

it("previews the start of the file", async () => {
  const context = { source: async () => NOTES, compute: async (task, argument) => task.run(argument) };
  expect(await fileSummary.preview(context)).toMatchObject({
    summary: "9 lines, 2 headings",
    excerpt: { kind: "text", text: NOTES.bytes.toString().trimEnd() },
  });
});
