import { readFileSync } from "node:fs";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { beforeAll, describe, expect, it } from "vitest";
import { computeInline } from "@/server/runtime/testing/memory-runtime";
import { checkDocuments, runPlugin, runPluginCalls } from "@/server/runtime/testing/run-plugin";
import { logDiagnosis } from ".";
import { ANALYSIS_PATH } from "./analysis";
import { fileOf, healthy, lineWith, outage, TRIGGER, textOf } from "./testing/logs";
import { headline } from "./writing/wording";

const log = outage(1, 12);
log.once(2440, "ERROR", "login failed with password=opensesame");
const TEXT = textOf(log.entries(), "syslog");
const OUTAGE = fileOf(TEXT);
const LEAD = lineWith(TEXT, TRIGGER);

async function diagnose(source) {
  const outcome = await runPlugin(logDiagnosis, source);
  expect(outcome).toMatchObject({ status: "succeeded", error: null });
  return outcome;
}
const contextOf = (source, documents = {}): any => ({
  source: async () => source,
  compute: computeInline,
  document: (path) => documents[path],
});

describe("without a model", () => {
  it("answers first, says what it assumed, and shows no secret", async () => {
    const { documents, notes } = await diagnose(OUTAGE);
    expect(documents["diagnosis.md"].split("\n").slice(2, 6)).toEqual([
      `**The trouble starts at Jan 1 00:10:31 (line ${LEAD}).** An error that occurs only this once.`,
      "",
      "```text",
      `${LEAD}: ${TEXT.split("\n")[LEAD - 1]}`,
    ]);
    expect(JSON.stringify(notes)).toContain("no year");
    expect(documents["diagnosis.md"]).toContain("password=[masked]");
    expect(JSON.stringify(documents)).not.toContain("sesame");
  });

  it("has a headline that tells both the start and the worst of it", async () => {
    const { documents } = await diagnose(OUTAGE);
    expect(headline(JSON.parse(documents[ANALYSIS_PATH]))).toMatch(
      new RegExp(`starts at .*line ${LEAD}\\).* later: a burst of \\d+ errors at `),
    );
  });

  it("says that a healthy log is healthy", async () => {
    const { documents } = await diagnose(fileOf(textOf(healthy(1).entries())));
    expect(documents["diagnosis.md"]).toMatch(/^# Log diagnosis\n\n\*\*This log looks healthy/);
    expect(await logDiagnosis.score(contextOf(null, documents), { line: null })).toBe(1);
    expect(await logDiagnosis.score(contextOf(null, documents), undefined)).toBeUndefined();
  });

  it("does not call a log healthy that it could not read whole", async () => {
    const { documents } = await diagnose(fileOf(`${"ok ".repeat(50_000)}ERROR gone`));
    expect(documents["diagnosis.md"]).toContain("some of it was too long or too varied");
  });

  it("previews and diagnoses its sample", async () => {
    const sample = fileOf(readFileSync(new URL(logDiagnosis.sample.path, import.meta.url)));
    expect((await logDiagnosis.preview(contextOf(sample))).summary).toMatch(
      /^1,125 lines, from 2026-03-10 13:30:00 UTC/,
    );
    const context = contextOf(sample, (await diagnose(sample)).documents);
    const scores = ["could not renew", "configuration reloaded", "heartbeat"].map((words) =>
      logDiagnosis.score(context, { line: lineWith(sample.bytes.toString(), words) }),
    );
    expect(await Promise.all(scores)).toEqual([1, 0.5, 0]);
  });
});

describe("with a model", () => {
  const account = {
    summary: `Orders failed {B2.count} times after \`could not renew database lease\` at {L${LEAD}}.`,
    leadLine: LEAD,
    evidence: [{ line: LEAD, shows: "The role checkout_rw is refused." }],
    nextSteps: ["Compare revision 9f31c2e with the one before."],
  };
  const play = (...calls) => runPluginCalls(logDiagnosis, OUTAGE, [["analyze_log", {}], ...calls]);

  it("cuts its quotes and fills its figures, and keeps them if it analyses again", async () => {
    const { status, documents } = await play(["write_diagnosis", account], ["analyze_log", {}]);
    expect(status).toBe("succeeded");
    const failures = TEXT.match(/order \d+ failed/g).length;
    expect(documents["diagnosis.md"]).toContain(
      `# Log diagnosis\n\nOrders failed ${failures} times after \`could not renew database lease\` at line ${LEAD}.\n`,
    );
  });

  it.each([
    [{ summary: "About 4,000 orders failed." }, "4,000 is in no cited line"],
    [{ summary: "It began 31 minutes in." }, "31 is in no cited line"],
    [{ summary: 'It says "disk on fire".' }, '"disk on fire" is in no cited line or pattern'],
    [{ summary: "See line 812." }, 'Cite "line 812" as evidence'],
    [{ summary: "See {L2} and {P99.count}." }, "{P99.count} names nothing"],
    [{ leadLine: 999_999 }, "There is no line 999999"],
  ])("refuses %j", async (change, message) => {
    const { status, results } = await play(["write_diagnosis", { ...account, ...change }]);
    expect(results[1]).toContain(message);
    expect(status).toBe("failed");
  });

  it("lists, reads and searches, and is shown no secret", async () => {
    const { results } = await play(
      ["list_patterns", { minLevel: "error", order: "rarest" }],
      ["read_lines", { fromLine: LEAD, toLine: 1e6 }],
      ["search_lines", { words: ["RECEIPT", "mailbox"] }],
      ["search_lines", { words: ["password=open"] }],
      ["read_lines", { fromLine: 1e6, toLine: 1e6 }],
    );
    expect(results[1].split("\n")[0]).toContain(TRIGGER);
    expect(results[2]).toMatch(
      new RegExp(`^${LEAD}: .*password=\\[masked].*Read on from line \\d+\\.]$`, "s"),
    );
    expect(results[3]).toContain(`[${TEXT.match(/receipt/g).length} matching lines`);
    expect(results[4]).toContain("[0 matching lines");
    expect(results[5]).toContain("Choose a smaller fromLine");
    expect(results.join()).not.toContain("sesame");
  });

  it("lets no markup of the log or the model into the diagnosis", async () => {
    const marks = [
      "<img src=x>",
      "![a](b)",
      "[a](b)",
      "http://a.example",
      "`",
      "```",
      "*",
      "\\",
      "# ",
      "- ",
      "> ",
      "\r",
      "\n",
      " ",
      "a",
    ];
    const markup = fc
      .array(fc.constantFrom(...marks), { maxLength: 6 })
      .map((parts) => `${parts.join("")} a`);
    await fc.assert(
      fc.asyncProperty(markup, async (text) => {
        const { status, documents } = await runPluginCalls(logDiagnosis, fileOf(`ERROR ${text}\n`), [
          ["analyze_log", {}],
          ["write_diagnosis", { summary: text, leadLine: 1, evidence: [{ line: 1, shows: text }] }],
          // In case the prose quotes across the log's lines, and is refused.
          ...(/`.*[\r\n].*`/s.test(text) ? [["write_findings", {}]] : []),
        ]);
        expect(status).toBe("succeeded");
        const html = new MarkdownIt({ html: true, linkify: true }).render(documents["diagnosis.md"]);
        expect(
          html.replace(/<\/?(h[12]|p|ul|li|strong|pre|code)( class="language-text")?>/g, ""),
        ).not.toContain("<");
        expect(html.match(/<h1>/g)).toHaveLength(1);
      }),
      { numRuns: 60 },
    );
  });
});

describe("the check", () => {
  let documents;
  beforeAll(async () => {
    documents = (await diagnose(OUTAGE)).documents;
  });
  const checkWith = (path, text) => checkDocuments(logDiagnosis, OUTAGE, { ...documents, [path]: text });
  const leaves = (value) =>
    Object.entries(value).flatMap(([key, each]) =>
      each && typeof each === "object" ? leaves(each) : [[value, key]],
    );

  it("finds any value of the analysis that was altered", async () => {
    const parts = fc.constantFrom(
      "citations",
      "patterns",
      "bursts",
      "sequence",
      "lead",
      "source",
      "timeline",
    );
    await fc.assert(
      fc.asyncProperty(parts, fc.nat(), async (part, pick) => {
        const analysis = JSON.parse(documents["log_analysis.json"]);
        const all = leaves(analysis[part]);
        const [holder, key] = all[pick % all.length];
        holder[key] = typeof holder[key] === "boolean" ? !holder[key] : holder[key] + 1;
        expect(await checkWith("log_analysis.json", JSON.stringify(analysis))).not.toEqual([]);
      }),
      { numRuns: 60 },
    );
  });

  it("finds any character of the diagnosis that was altered", async () => {
    const text = documents["diagnosis.md"];
    await fc.assert(
      fc.asyncProperty(fc.nat(text.length - 1), async (at) => {
        const findings = await checkWith("diagnosis.md", `${text.slice(0, at)}§${text.slice(at + 1)}`);
        expect(findings).toMatchObject([{ document: "diagnosis.md" }]);
      }),
      { numRuns: 40 },
    );
  });

  it("names a quote that was altered alike in both documents", async () => {
    const altered = Object.entries(documents).map(([path, text]) => [
      path,
      text.replaceAll("[error] could not renew", "[error] renewed"),
    ]);
    expect(await checkDocuments(logDiagnosis, OUTAGE, Object.fromEntries(altered))).toMatchObject([
      { document: "log_analysis.json", subject: `L${LEAD}` },
      { document: "diagnosis.md", subject: `L${LEAD}` },
    ]);
  });

  it("finds a citation that was added to the diagnosis, but lets its line endings change", async () => {
    expect(await checkWith("diagnosis.md", `${documents["diagnosis.md"]}\nSee line 7.\n`)).toHaveLength(1);
    expect(await checkWith("diagnosis.md", documents["diagnosis.md"].replaceAll("\n", "\r\n"))).toEqual([]);
  });
});
