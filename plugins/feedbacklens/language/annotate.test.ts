import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, it } from "vitest";
import { read } from "../testing/feedback";
import { annotate } from "./annotate";
import { maskPersonalData } from "./excerpts";
import { splitSentences } from "./sentences";

const corpusOf = (rows) =>
  annotate(read(`\uFEFF${stringify([["id", "text", "rating"], ...rows.map((row, id) => [id, ...row])])}`));
const rowOf = (text, rating = "") => corpusOf([[text, rating]]).rows[0];

it.each([
  ["The timer doesn't start", "", "bug", "negative"],
  ["Love it, but the timer crashes", 5, "bug", "positive"],
  ["Love it, but the timer crashes", 1, "bug", "negative"],
  ["Please add a lap timer", 5, "request", "positive"],
  ["How do I change my plan", "", "question", "neutral"],
  ["The yearly plan is too expensive", "", "complaint", "negative"],
  ["Great timer, never crashes", "", "praise", "positive"],
  ["I can't imagine a better timer", 5, "praise", "positive"],
  ["The colours are not good", "", "complaint", "negative"],
  ["I bought the blue one", "", "other", "neutral"],
  ["计时器打不开", "", "bug", "negative"],
  ["希望增加夜间模式", "", "request", "neutral"],
  ["界面简洁，很方便", "", "praise", "positive"],
])("reads %s (rated %s) as %s", (text, rating, kind, sentiment) => {
  expect(rowOf(text, rating)).toMatchObject({ kind, sentiment, specific: true });
});

it.each(["good app", "Very goooood aap!!", "awsome", "😍😍", "worst app ever", "非常好用", "垃圾软件"])(
  "finds nothing specific in %s",
  (text) => {
    expect(rowOf(text).specific).toBe(false);
  },
);

it("ignores what an exporter added to many rows, and keeps what many people wrote", () => {
  const tagged = ["red", "blue", "green", "pink", "grey"].map((colour) => [
    `[Removed by the store] I like ${colour}`,
  ]);
  const corpus = corpusOf([...tagged, ...Array(6).fill(["The timer doesn't start at all"])]);
  expect(corpus.boilerplate).toEqual(["[Removed by the store]"]);
  expect(corpus.rows[0].statements).toMatchObject([{ start: 23, text: "I like red" }]);
});

it("masks addresses and long numbers, and no date or price", () => {
  expect(
    maskPersonalData("kit@example.com, (555) 010-4477, 4111 1111 1111 1111, 2025-03-04, $1,299.00"),
  ).toBe("[email], [number], [number], 2025-03-04, $1,299.00");
});

it("cuts any text into short, whole stretches of it, in order, losing no word", () => {
  const unit = fc.constantFrom(
    "word",
    " ",
    " but ",
    ". ",
    "!",
    ",",
    "\n",
    "很慢",
    "，",
    "。",
    "😀",
    "4.5",
    "x".repeat(90),
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 120, size: "max" }), (text) => {
      const spans = splitSentences({ start: 0, text });
      const letters = (of) => of.replace(/[\s,，]/g, "");
      expect(letters(spans.map((span) => span.text).join(""))).toBe(letters(text));
      for (const span of spans) {
        expect(text.startsWith(span.text, span.start) && span.text.isWellFormed()).toBe(true);
        expect(span.text.length).toBeLessThanOrEqual(200);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
