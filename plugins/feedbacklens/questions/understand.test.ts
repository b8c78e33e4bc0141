import fc from "fast-check";
import { beforeAll, expect, it, vi } from "vitest";
import { unpackRows } from "../rows/rows";
import { rowsIn } from "./scope";
import { filtersSchema } from "./shapes";
import { termOf } from "./terms";
import { analysed, RIDES } from "./testing/ask";
import { isHard, understand } from "./understand";

let rows;
let bare;
beforeAll(async () => {
  vi.stubEnv("RUNLENS_EMBEDDER", "off");
  rows = unpackRows((await analysed()).workspace["rows.bin"]);
  bare = unpackRows((await analysed("review\nThe map crashes\nThe bell is broken\n")).workspace["rows.bin"]);
});

const country = (values, not = false) => ({ column: "D", name: "country", values, not });
const days = (since, until) => ({ since, until });

// The file's last day is 2025-06-23.
it.each([
  ["what do paying customers say about export?", "export", {}, ["paying"]],
  ["What do people who cancelled say?", "cancelled", {}, ["who cancelled"]],
  ["What do reviews say about reports?", "reports", {}],
  ["What about inviting guest users?", "inviting guest", {}],
  ["Does it give wrong answers?", "wrong answers", {}],
  ["What is wrong with signing in?", "signing in", {}],
  ["What should we fix first?", "", {}],
  ["Tell us about maps", "maps", {}],
  ["Maps in the US", "maps", { segments: [country(["US"])] }],
  ["Maps in the United States", "maps", { segments: [country(["US"])] }],
  ["What do German users say about maps?", "maps", { segments: [country(["Germany"])] }],
  ["Maps outside Germany", "maps", { segments: [country(["Germany"], true)] }],
  ["Maps in Peru", "maps", {}, ["Peru"]],
  ["What do pro users want?", "", { segments: [{ column: "E", name: "plan", values: ["Pro"], not: false }] }],
  ["one-star reviews of the map", "map", { ratings: [1] }],
  ["maps, 1 or 5 stars", "maps", { ratings: [1, 5] }],
  ["maps rated 2-4", "maps", { ratings: [2, 3, 4] }],
  ["maps, 3 stars or less", "maps", { ratings: [1, 2, 3] }],
  ["maps under 3 stars", "maps", { ratings: [1, 2] }],
  ["maps with 9 stars", "maps", {}, ["9 stars"]],
  ["maps in v2", "maps", { versions: ["2"] }],
  ["maps since 2.10", "maps", { sinceVersion: "2.10" }],
  ["maps in the latest version", "maps", { versions: ["3.0.1"] }],
  ["maps on iOS 2.9", "maps on ios 2.9", {}],
  ["maps in March", "maps", days("2025-03-01", "2025-03-31")],
  ["maps in December", "maps", days("2024-12-01", "2024-12-31")],
  ["maps between February and April", "maps", days("2025-02-01", "2025-04-30")],
  ["maps before 2025-03-10", "maps", { until: "2025-03-09" }],
  ["maps since Q2", "maps", { since: "2025-04-01" }],
  ["maps last month", "maps", days("2025-05-01", "2025-05-31")],
  ["maps in the last two weeks", "maps", days("2025-06-10", "2025-06-23")],
  ["May people use Office 2019?", "office 2019", {}],
  ["付费用户对导出有什么看法？", "导出", {}, ["付费"]],
  ["德国用户对地图怎么看？", "地图", { segments: [country(["Germany"])] }],
  ["2025年3月的差评里有人提到闪退吗？", "闪退", { ratings: [1, 2], ...days("2025-03-01", "2025-03-31") }],
  ["最近三个月用户在抱怨什么", "", days("2025-03-26", "2025-06-23")],
  ["2.10版本以后的会员", "会员", { sinceVersion: "2.10" }],
])("reads %j", (question, topic, filters, notApplied = []) => {
  const read = understand(question, rows);
  expect([read.topic, read.filters, read.notApplied]).toEqual([topic, filters, notApplied]);
});

const pro = (not = false) => ({ column: "E", name: "plan", values: ["Pro"], not });
const inCountry = (...given) => ({ segments: [country(...given)] });

it.each([
  ["excluding 5-star reviews", { ratings: [1, 2, 3, 4] }],
  ["not 5 stars", { ratings: [1, 2, 3, 4] }],
  ["5-star reviews excluded", { ratings: [1, 2, 3, 4] }],
  ["ignoring 4 and 5 star reviews", { ratings: [1, 2, 3] }],
  ["users who didn't give 5 stars", { ratings: [1, 2, 3, 4] }],
  ["no more than 2 stars", { ratings: [1, 2] }],
  ["4+ stars", { ratings: [4, 5] }],
  ["ratings below 3", { ratings: [1, 2] }],
  ["1, 2 or 4 star reviews", { ratings: [1, 2, 4] }],
  ["between 2 and 4 stars", { ratings: [2, 3, 4] }],
  ["outside Germany and the US", inCountry(["Germany", "US"], true)],
  ["neither the US nor Germany", inCountry(["US", "Germany"], true)],
  ["in Germany but not in the US", { segments: [country(["Germany"]), country(["US"], true)] }],
  ["non-Pro users in Germany", { segments: [pro(true), country(["Germany"])] }],
  ["users who aren't on Pro", { segments: [pro(true)] }],
  ["everyone but Pro users", { segments: [pro(true)] }],
  ["people on the pro plan", { segments: [pro()] }],
  ["excluding Germany, in March", { ...inCountry(["Germany"], true), ...days("2025-03-01", "2025-03-31") }],
  ["v2.10 or earlier", { untilVersion: "2.10" }],
  ["before v3", { untilVersion: "2.10" }],
  ["versions newer than 2.9", { sinceVersion: "2.10" }],
  ["between 2.9 and 2.10", { sinceVersion: "2.9", untilVersion: "2.10" }],
  ["every version except 2.10", { versions: ["2.9", "3.0.1"] }],
  ["from March onwards", { since: "2025-03-01" }],
  ["not before April", { since: "2025-04-01" }],
  ["after March and before June", days("2025-04-01", "2025-05-31")],
  ["since March but not in June", days("2025-03-01", "2025-05-31")],
  ["over the last month", days("2025-05-25", "2025-06-23")],
  ["Jan-Mar", days("2025-01-01", "2025-03-31")],
  ["in March last year", days("2024-03-01", "2024-03-31")],
  ["德国和美国以外的用户", inCountry(["Germany", "US"], true)],
  ["除了德国", inCountry(["Germany"], true)],
  ["非Pro用户", { segments: [pro(true)] }],
  ["不包括五星好评", { ratings: [1, 2, 3, 4] }],
  ["排除5星后", { ratings: [1, 2, 3, 4] }],
  ["评分低于3分的用户", { ratings: [1, 2] }],
  ["2.10版本之前", { untilVersion: "2.9" }],
  ["3月及以后", { since: "2025-03-01" }],
  ["2024年3月到5月", days("2024-03-01", "2024-05-31")],
])("follows %j", (words, filters) => {
  const read = understand(`maps, ${words}`, rows);
  expect([read.topic, read.filters, read.notApplied]).toEqual(["maps", filters, []]);
});

it.each([
  ["not in March", ["not in March"]],
  ["before March and after May", ["before March", "after May"]],
  ["in March and May", ["March", "May"]],
  ["in early March", ["early March"]],
  ["3月底", ["3月底"]],
  ["on 2025-02-31", ["2025-02-31"]],
  ["on 03/04/2025", ["03/04/2025"]],
  ["after 2.9", ["after 2.9"]],
  ["3.5 stars and up", ["3.5 stars and up"]],
  ["1-star or Pro reviews", ["1-star", "Pro"]],
  ["Pro vs non-Pro users", ["Pro", "non-Pro"]],
  ["in Germany and France", ["Germany", "France"]],
  ["not only in Germany", ["not only in Germany"]],
  ["excluding 5-star reviews from Germany", ["excluding 5-star", "Germany"]],
  ["excluding all that was sent in March", ["excluding all that was sent in March"]],
  ["apart from the price", ["apart from the price"]],
  ["除了价格", ["除了价格"]],
])("says that it does not follow %j", (words, notApplied) => {
  const read = understand(`maps, ${words}`, rows);
  expect([read.topic, read.filters, read.notApplied]).toEqual(["maps", {}, notApplied]);
});

it.each([
  [
    "What basic features are missing?",
    { filters: {}, topic: "basic features are missing", notApplied: ["basic"] },
  ],
  ["Why do people upgrade to Pro?", { filters: {}, topic: "upgrade to pro" }],
  ["Does support ignore Pro users?", { filters: {}, notApplied: ["ignore Pro"] }],
  ["Why aren't Pro users happy?", { filters: { segments: [pro()] } }],
  ["What is not working in Germany?", { filters: inCountry(["Germany"]) }],
  ["用户是不是在德国遇到闪退", { filters: inCountry(["Germany"]) }],
  ["It crashes and may lose data", { filters: {} }],
  ["What don't people like about the map?", { filters: {}, topic: "map", lean: "problems" }],
])("is not misled by the words of %j", (question, expected) => {
  const read = understand(question, rows);
  expect(read).toEqual({ ...read, ...expected });
});

it("never keeps a row that a question leaves out, unless it says so", () => {
  const named = fc.constantFrom(
    "5 stars",
    "bad reviews",
    "Germany",
    "the US",
    "Pro users",
    "v2.9",
    "v2.10",
    "January",
    "April",
  );
  const negation = fc.constantFrom("excluding", "except for", "not in", "without", "other than");
  const rowsOf = (question) => [...rowsIn(rows, understand(question, rows).filters)];
  fc.assert(
    fc.property(negation, fc.uniqueArray(named, { minLength: 1, maxLength: 3 }), (not, list) => {
      const question = `maps ${not} ${list.join(" or ")}`;
      const [kept, { notApplied }] = [rowsOf(question), understand(question, rows)];
      for (const each of list.filter(
        (words) => !notApplied.join().includes(words.replace(/^the | users$/, "")),
      ))
        expect(rowsOf(`maps in ${each}`).filter((row) => kept.includes(row))).toEqual([]);
    }),
  );
});

it("names what a file has no column for, and filters by none of it", () => {
  expect(understand("1-star reviews of maps in version 2 last month", bare)).toMatchObject({
    topic: "maps",
    filters: {},
    notApplied: ["1-star", "version 2", "last month"],
  });
});

it("takes those who pay to be on any plan but a free one", async () => {
  const plans = unpackRows((await analysed(RIDES.replaceAll("Basic", "Free"))).workspace["rows.bin"]);
  expect(understand("What do paying customers say?", plans)).toMatchObject({
    filters: { segments: [{ name: "plan", values: ["Free"], not: true }] },
    notApplied: [],
  });
});

it("gives sound filters for any question", () => {
  const parts = fc.constantFrom(
    ..."1 0 99 -  . star stars rated or to v version since before after last months May 2025 9999 2025-13-45 31 Q4 年 月 十二 星 用户 Pro US not excluding and between 以外 到 non- users | ( * İ ß".split(
      " ",
    ),
    " ",
    " ",
  );
  const questions = fc.array(fc.oneof(parts, parts, parts, fc.string({ unit: "grapheme", maxLength: 2 })), {
    maxLength: 12,
  });
  fc.assert(
    fc.property(questions, fc.constantFrom("", " "), (words, joint) => {
      const { filters, terms, topic } = understand(words.join(joint), rows);
      expect(filtersSchema.parse(filters)).toEqual(filters);
      expect((filters.since ?? "") <= (filters.until ?? "9")).toBe(true);
      expect(terms.length > 0).toBe(topic !== "");
    }),
    { numRuns: 200 },
  );
});

it.each([
  ["crashes", ["crash", "crashed", "crashing"], []],
  ["pricing", ["price", "prices"], ["pric"]],
  ["notes", ["note"], ["not"]],
  ["ads", ["ad"], ["add", "added"]],
  ["logging", ["log", "logged"], []],
  ["dark modes", ["dark mode"], ["mode"]],
])("knows the forms of %j", (word, has, lacks) => {
  const { forms } = termOf(word);
  expect(forms).toEqual(expect.arrayContaining([word, ...has]));
  expect(forms.filter((form) => lacks.includes(form))).toEqual([]);
});

it.each([
  ["What do paying customers say about export?", false],
  ["用户对广告怎么看？", false],
  ["Why do people leave?", true],
  ["Is sync worse in Germany than in the US?", true],
  ["Did crashes get worse in 10.6?", true],
  ["Is sync any better since March?", true],
  ["What is said in reviews of 2 stars or worse?", false],
  ["Who wants better search?", false],
  ["What is slow? And what crashes?", true],
  ["闪退的趋势如何？", true],
])("tells whether %j is hard", (question, hard) => {
  expect(isHard(question)).toBe(hard);
});
