import { readFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { checkDocuments } from "@/server/runtime/testing/run-plugin";
import { feedbackLens } from "..";
import { ensureEmbedder } from "../embedding/fetch";
import { replyWith } from "../model/testing/careful-model";
import { rowsAbout } from "../testing/feedback";
import { analysed, RIDES, soundProse } from "./testing/ask";

const hasEmbedder = "files" in (await ensureEmbedder("english"));

let rides: Awaited<ReturnType<typeof analysed>>;
beforeAll(async () => {
  vi.stubEnv("RUNLENS_EMBEDDER", "off");
  rides = await analysed();
});

const UNLOCKING = "What do paying customers say about unlocking?";

describe("a search", () => {
  it("quotes the rows on the subject, counts them, and says what it did and could not do", async () => {
    const { rows, markdown } = await rides.ask(UNLOCKING);
    expect(rows).toEqual(rowsAbout("unlock"));
    expect(markdown).toContain("At least 6 of 24 rows with the word “unlocking”, mean rating 1.0");
    expect(markdown).toContain("Not applied: “paying”");
    expect(markdown).toMatch(/shared words alone.*turned off/);
    expect(markdown).not.toMatch(/kit@|7946|likeliest/);
  });

  it("narrows its quotes and its counts by the filters that it shows", async () => {
    const { rows, markdown } = await rides.ask("What did German users say about unlocking in January?");
    expect(rows).toEqual([2, 4]);
    expect(markdown).toContain("Only rows with country “Germany”; a date from 2025-01-01 to 2025-01-31.");
    expect(markdown).toContain("2 of 2 rows with the word");
  });

  it.each([
    ["What about helmets?", "Nothing found about “helmets”."],
    ["What about maps in 2019?", "no row with text meets these filters"],
    ["What do people like about the map?", "among the rows labelled as praise"],
    ["头盔怎么样？", "没有找到关于“头盔”的反馈。"],
  ])("finds nothing for %j", async (question, words) => {
    const { answer, markdown } = await rides.ask(question);
    expect(answer).toMatchObject({ outcome: "nothing_found", evidence: [] });
    expect(markdown).toContain(words);
  });

  it("gives the largest themes when the question names no subject", async () => {
    const { answer, rows } = await rides.ask("What do 1-star reviewers complain about?");
    expect(answer.counts.map(({ count, theme }) => [count, theme?.name])).toEqual([
      [6, undefined],
      [6, expect.stringMatching(/unlock/)],
    ]);
    expect(rowsAbout("unlock")).toEqual(expect.arrayContaining([rows[0], ...rows]));
  });

  it("counts the whole of a file that it compares only a part of", async () => {
    const texts = Array.from(
      { length: 3_600 },
      (_, at) => `${at % 3 ? "地图一直闪退" : "车锁打不开"}，在第${at % 20}号站`,
    );
    const { ask } = await analysed(stringify([["评论"], ...texts.map((text) => [text])]));
    const { answer, markdown } = await ask("有人提到闪退吗？");
    expect(answer.method.capped).toBe(true);
    expect(answer.evidence.map(({ quote }) => quote.includes("闪退"))).toEqual(Array(8).fill(true));
    expect(markdown).toContain("3,600 条中至少有 2,400 条含有“闪退”");
  });

  it("counts a compound however it is written, and takes no advertisement for an answer", async () => {
    const texts = [
      "Please add a spam blocker to the inbox.",
      "I miss the spamblocker that I had before.",
      "There is no spam-blocking at all here.",
      "Why can I not block all this spam?",
      "My account was blocked for a week.",
      "Lovely villas at wonderful prices, the best in town! Ring +44 20 7946 0321",
    ];
    const { ask } = await analysed(stringify([["review"], ...texts.map((text) => [text])]));
    for (const subject of ["a spam blocker", "spam blocking"])
      expect((await ask(`How many people want ${subject}?`)).markdown).toContain("At least 4 of 6 rows");
    expect((await ask("What about the price?")).answer).toMatchObject({
      outcome: "nothing_found",
      counts: [],
    });
  });

  it("keeps a question inert in Markdown", async () => {
    const { markdown } = await rides.ask("<b>bell</b> ![x](http://example.com/x)\n# bell");
    expect(markdown.split("\n")[0]).toBe("# \\<b>bell\\</b> ![x\\](`http://example.com/x)` # bell");
  });

  it.skipIf(!hasEmbedder)("finds other words for the subject, and still nothing for a stranger", async () => {
    vi.stubEnv("RUNLENS_EMBEDDER", "");
    onTestFinished(() => void vi.stubEnv("RUNLENS_EMBEDDER", "off"));
    const { rows, answer } = await rides.ask("What do people say about comfy seats?");
    expect(answer.method.lexical).toBeNull();
    expect(rowsAbout("saddles")).toEqual(expect.arrayContaining([rows[0], ...rows]));
    expect((await rides.ask("What do people say about pizza?")).answer.outcome).toBe("nothing_found");
  });
});

describe("one call", () => {
  const cheapModel = { provider: "default", name: "small", hostname: "127.0.0.1" };
  /** Sound answers, but for those of the models named. */
  const spoilt =
    (models: string[], change = {}) =>
    (request) =>
      replyWith(request, { ...soundProse(request), ...(models.includes(request.model) && change) });
  const modelsOf = (requests) => requests.map(({ model }) => model);

  it("stays with the cheap model, which sees masked text and no other column", async () => {
    const { answer, markdown, requests } = await rides.ask(UNLOCKING, { reply: spoilt([]), cheapModel });
    expect(modelsOf(requests)).toEqual(["small"]);
    expect(JSON.stringify(requests[0].messages)).not.toMatch(/kit@|7946|rider_|Germany|Basic|2025/);
    expect(answer).toMatchObject({ outcome: "answered", method: { tier: "call" } });
    expect(answer.evidence).toHaveLength(2);
    expect(markdown).toMatch(/left standing\.\n\n## Scanning does not help\.\n\n> “.*6 of 24 rows/s);
  });

  it.each([
    { summary: "It hits 80% of riders." },
    { summary: "Riders call it “a disgrace”." },
    { points: [] },
    { points: [{ text: "The map is to blame.", quoteIds: ["Q8-G0"] }] },
  ])("moves up from %j, and lets the search stand if that fails too", async (change) => {
    const moved = await rides.ask(UNLOCKING, { reply: spoilt(["small"], change), cheapModel });
    expect(modelsOf(moved.requests)).toEqual(["small", "scripted"]);
    expect(moved.answer.summary).toBe("Riders are left standing.");

    const failed = await rides.ask(UNLOCKING, { reply: spoilt(["small", "scripted"], change), cheapModel });
    expect(failed.rows).toEqual(rowsAbout("unlock"));
    expect(failed.answer).toMatchObject({ summary: null, method: { tier: "search", modelFailed: true } });
    expect(failed.markdown).toContain("The model gave no usable answer");
  });

  it("may repeat the version that it was asked about", async () => {
    const reply = spoilt(["scripted"], { summary: "In version 2.9 bikes stay locked." });
    expect((await rides.ask("Unlocking in version 2.9?", { reply })).answer.method.tier).toBe("call");
  });

  it("says when the rows do not suffice", async () => {
    const reply = spoilt(["scripted"], { sufficient: false, summary: "No row names a cause.", points: [] });
    expect((await rides.ask(UNLOCKING, { reply })).markdown).toContain(
      "do not answer this question.\n\nNo row names a cause.",
    );
  });

  it("is not made if nothing was found, or the analysis was to use no model", async () => {
    const reply = spoilt([]);
    expect((await rides.ask("What about helmets?", { reply })).requests).toEqual([]);
    expect((await rides.ask(UNLOCKING, { reply, input: { useModel: false } })).requests).toEqual([]);
  });
});

describe("a run", () => {
  async function play(question: string, calls: [string, object][]) {
    const left = [...calls];
    const reply = () => (left.length > 0 ? { calls: left.splice(0, 1) } : { text: "Done." });
    const outcome = await rides.ask(question, { reply, planner: "stepwise" });
    const results = outcome.requests.at(-1).messages.filter(({ role }) => role === "tool");
    return { ...outcome, results: results.map(({ content }) => content) };
  }
  const answerWith = (more): [string, object] => [
    "write_answer",
    {
      answer: {
        sufficient: true,
        summary: "Both have it.",
        points: [{ text: "Bikes stay locked.", quoteIds: ["Q2-G0", "Q3-G0"] }],
        ...more,
      },
    },
  ];

  it("searches, counts and has its counts computed", async () => {
    const counts = ["germany", "US"].map((name) => ({ anyOf: ["unlock"], filters: { segments: [name] } }));
    const { results, markdown, answer } = await play("Is unlocking worse in Germany than in the US?", [
      ["search_rows", {}],
      ["count_rows", { anyOf: ["unlock", "map"], by: "version" }],
      ["count_rows", { anyOf: ["kit@example"] }],
      answerWith({ counts }),
    ]);
    expect(JSON.parse(results[0]).filters.segments).toEqual(["Germany", "US"]);
    expect(results[0]).not.toMatch(/kit@|7946/);
    expect(JSON.parse(results[1]).groups).toEqual([
      { version: "2.9", count: 9, of: 9 },
      { version: "2.10", count: 1, of: 9 },
      { version: "3.0.1", count: 0, of: 6 },
    ]);
    expect(JSON.parse(results[2]).count).toBe(0);
    expect(answer.method.tier).toBe("run");
    expect(markdown).toContain("3 of 12 rows with the word “unlock” (among those with country “US”)");
  });

  it("is told what to change", async () => {
    const { results, answer } = await play("Why do bikes not unlock in Germany?", [
      answerWith({}),
      ["search_rows", { filters: { segments: ["Peru"] } }],
      ["search_rows", { about: "unlock", filters: {} }],
      answerWith({}),
      answerWith({ filters: {}, summary: "Half of riders have it." }),
      answerWith({ filters: {}, points: [{ text: "Made up.", quoteIds: ["Q999-G0"] }] }),
      answerWith({ filters: {} }),
    ]);
    expect(results.toSpliced(2, 1).slice(0, -1)).toEqual(
      [
        "Call search_rows first",
        'no segment "Peru"',
        "Q3-G0 does not meet",
        "states a figure",
        "Q999-G0",
      ].map((words) => expect.stringContaining(words)),
    );
    expect(answer.filters).toEqual({});
  });
});

describe("the check", () => {
  const findingsIn = async (documents, text = RIDES) => {
    const source = { ...rides.source, bytes: Buffer.from(text) };
    return (await checkDocuments(feedbackLens.questions.plugin, source, documents))
      .map(({ message }) => message)
      .join("\n");
  };

  it.each([
    ["does not hold these words", ({ evidence }) => (evidence[0].quote += " Never again.")],
    ["rating is 5", ({ evidence }) => (evidence[0].rating = 5)],
    ["does not meet the answer's filters", (answer) => (answer.filters = { ratings: [5] })],
    ["count is 60, but the source gives 6", ({ counts }) => (counts[0].count = 60)],
    ["count is 5, but theme_rows.json gives 6", ({ counts }) => (counts[1].count = 5)],
    ["states a figure", (answer) => (answer.summary = "It hits 9 riders.")],
    ["not among the evidence", ({ evidence }) => evidence.pop()],
  ])("finds: %s", async (fault, spoil) => {
    const { answer, documents } = await rides.ask(UNLOCKING);
    expect(await findingsIn(documents)).toBe("");
    spoil(answer);
    expect(await findingsIn({ ...documents, "answer.json": JSON.stringify(answer) })).toContain(fault);
  });

  it("passes an answer that an earlier release stored", async () => {
    const stored = (path: string) => [
      path,
      readFileSync(new URL(`testing/${path}`, import.meta.url), "utf8"),
    ];
    expect(
      await findingsIn(Object.fromEntries(["answer.json", "answer.md", "theme_rows.json"].map(stored))),
    ).toBe("");
  });

  it("finds altered Markdown, and another source", async () => {
    const { markdown, documents } = await rides.ask(UNLOCKING);
    expect(await findingsIn({ ...documents, "answer.md": markdown.replace("6 of", "16 of") })).toContain(
      "It does not say what answer.json does",
    );
    expect(await findingsIn(documents, RIDES.replace("won't", "will"))).toMatch(/SHA-256.*Q2-G0/s);
  });
});
