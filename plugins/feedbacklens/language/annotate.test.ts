import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { MODELS } from "../embedding/models";
import { rowsOf } from "../testing/rows";
import { annotate, quoteFrom, quoteOf } from ".";
import english from "./weights/english.json";

const fileOf = (rows) =>
  rowsOf(
    `\uFEFF${stringify([["id", "text", "rating"], ...rows.map(([text, rating = ""], id) => [id, text, rating])])}`,
    {
      textColumns: ["B"],
    },
  );
const corpusOf = async (rows, embedder = null) => annotate(await fileOf(rows), rows.keys(), embedder);
// The second row makes the column a rating out of five.
const rowOf = async (text, rating = "") =>
  (
    await corpusOf([
      [text, rating],
      ["Fine", 5],
    ])
  ).rows[0];

describe("by the rules alone", () => {
  it.each([
    ["The timer doesn't start", "", "bug", "negative"],
    ["The timer doesn&#39;t start", "", "bug", "negative"],
    ["The timer doesn&amp;#39;t start", "", "bug", "negative"],
    ["the timer doesnt start", 5, "bug", "negative"],
    ["Please add a lap timer", "", "request", "neutral"],
    ["Great app! I wish you could name the laps.", 5, "request", "positive"],
    ["How do I change my plan?", "", "question", "neutral"],
    ["The yearly plan is too expensive", "", "complaint", "negative"],
    ["The colours are horrible and the lap list is confusing", 5, "complaint", "negative"],
    ["Great lap timer, never crashes", "", "praise", "positive"],
    ["The lap timer is wonderful and easy to read", 1, "praise", "positive"],
    ["I bought the green model in June", "", "other", "neutral"],
    ["计时器打不开", "", "bug", "negative"],
    ["希望增加分段计时", "", "request", "neutral"],
    ["表盘简洁，计时很方便", "", "praise", "positive"],
  ])("reads %s (rated %s) as %s", async (text, rating, kind, sentiment) => {
    expect(await rowOf(text, rating)).toMatchObject({ kind, sentiment, specific: true });
  });

  it.each([
    ["I'd like to rename my laps, which I can't do at the moment", "request"],
    ["I d like a louder bell", "request"],
    ["Need lap export", "request"],
    ["I would love to export splits but I'm not able to", "request"],
    ["I cannot sort the laps. Please add sorting.", "request"],
    ["不能给分段改名，希望可以支持", "request"],
    ["加个整点报时吧", "request"],
    ["I can't start the timer. Please add a world clock.", "bug"],
    ["I'd love to time my run but I can't log in", "bug"],
    ["I wish it didn't crash at every lap", "bug"],
    ["I wish this timer would not lag", "bug"],
    ["闹钟加载不出来，希望改进", "bug"],
    ["希望修复计时器闪退", "bug"],
  ])("tells a wish from a fault in %s", async (text, kind) => {
    const row = await rowOf(text);
    expect(row.kind).toBe(kind);
    expect(row.statements.some((statement) => statement.kind === "bug")).toBe(kind === "bug");
  });

  it.each([
    "The watch drains its battery so quickly",
    "The strap wears out fast",
    "The glass scratches easily",
    "The old dial was so much nicer",
    "手表掉电很快",
    "表带很容易断",
    "以前的表盘很好看",
  ])("hears the complaint behind the kind words in %s", async (text) => {
    expect(await rowOf(text)).toMatchObject({ kind: "complaint", sentiment: "negative", specific: true });
  });

  it.each([
    "The watch doesn't drain its battery",
    "It charges quickly",
    "Takes up little space and looks great",
    "Has everything I need for interval training",
    "手表一点都不耗电",
    "比以前的表盘好看多了",
  ])("still hears the praise in %s", async (text) => {
    expect((await rowOf(text)).kind).toBe("praise");
  });

  it("lets softened blame weigh less against praise", async () => {
    expect((await rowOf("表盘好看，就是有点贵")).sentiment).toBe("positive");
    expect((await rowOf("表盘好看，就是太贵")).sentiment).toBe("negative");
  });

  it("lets the rating settle a row that could go either way", async () => {
    const text = "Lovely colours. Ugly buttons.";
    expect((await rowOf(text, 5)).sentiment).toBe("positive");
    expect((await rowOf(text, 1)).sentiment).toBe("negative");
  });

  it("gives each sentence its own kind, and the row the one that asks for work", async () => {
    const row = await rowOf("I love the big digits, but the alarm crashes. Please add a lap list.", 5);
    expect(row.statements.map(({ kind }) => kind)).toEqual(["praise", "bug", "request"]);
    expect(row.kind).toBe("bug");
  });

  it.each([
    "Very goooood aap!!",
    "awsome",
    "😍😍",
    "the worst app ever",
    "really helpful app for everybody",
    "sdfgh jklm",
    "真的非常好用",
    "太垃圾了",
  ])("finds nothing specific in %s", async (text) => {
    expect((await rowOf(text)).specific).toBe(false);
  });

  it.each(["no audio", "wont load", "too slow", "连不上网"])("finds %s specific", async (text) => {
    expect((await rowOf(text)).specific).toBe(true);
  });
});

describe("with an embedder", () => {
  /** Gives every text the vector that the English weights take most surely for a question. */
  function embedderNamed(name) {
    const question = english.dimensions.map((weights) => weights[2]);
    const vector = question.map((weight) => weight / Math.hypot(...question));
    const calls = [];
    const embed = async (texts) => {
      calls.push(texts);
      return { dimensions: vector.length, data: Float32Array.from(texts.flatMap(() => vector)) };
    };
    return { name, embed, calls };
  }

  it("embeds each distinct sentence once, as readable text", async () => {
    const embedder = embedderNamed(MODELS.english.name);
    const corpus = await corpusOf([["Laps &amp; splits. Big digits."], ["@timer Big digits."]], embedder);
    expect(embedder.calls).toEqual([["Laps & splits.", "Big digits."]]);
    expect(corpus.rows.map(({ statements }) => statements.map(({ slot }) => slot))).toEqual([[0, 1], [1]]);
  });

  it("heeds the vectors only of an embedder that the weights were fitted to", async () => {
    const kindWith = async (embedder) => (await corpusOf([["Laps and splits"]], embedder)).rows[0].kind;
    expect(await kindWith(embedderNamed(MODELS.english.name))).toBe("question");
    expect(await kindWith(embedderNamed("another/model"))).toBe(await kindWith(null));
    expect(await kindWith(null)).not.toBe("question");
  });
});

describe("boilerplate", () => {
  const colours = ["red", "blue", "green", "pink", "grey"];

  it("is ignored where it opens a cell or is all of it", async () => {
    const tag = "[Removed by the store]";
    const corpus = await corpusOf([...colours.map((colour) => [`${tag} I like ${colour}`]), [tag]]);
    expect(corpus.boilerplate).toEqual([tag]);
    expect(corpus.rows[0].statements).toMatchObject([{ start: 23, text: "I like red" }]);
    expect(corpus.rows[5]).toMatchObject({ statements: [], specific: false, kind: "other" });
  });

  it.each(["[deleted]", "This comment was removed by a moderator.", "该用户没有填写评价"])(
    "includes %s, which only ever stands alone",
    async (text) => {
      expect((await corpusOf(Array(5).fill([text]))).boilerplate).toEqual([text]);
    },
  );

  it("is reported masked, and still ignored as it was written", async () => {
    const signature = "Kit Smith, kit.smith@example.com, +44 20 7946 0958";
    const corpus = await corpusOf(colours.map((colour) => [`I like ${colour}\n${signature}`]));
    expect(corpus.boilerplate).toEqual(["Kit Smith, [email], [number]"]);
    expect(corpus.rows[0].statements).toMatchObject([{ text: "I like red" }]);
  });

  it("includes a form's prompt, and never what many people report", async () => {
    const corpus = await corpusOf([
      ...colours.map((colour) => [`Tell us what went wrong:\nThe ${colour} dial`]),
      ...colours.map((colour) => [`The timer keeps crashing\nOn my ${colour} phone`]),
      ...Array(6).fill(["My comment was deleted and I want it back"]),
    ]);
    expect(corpus.boilerplate).toEqual(["Tell us what went wrong:"]);
  });

  const framed = async (count, frame) => {
    const texts = Array.from({ length: 20 }, (_, at) => `The dial shows lap ${at}.`);
    return (await corpusOf(texts.map((text, at) => [at < count ? frame(text) : text]))).boilerplate;
  };

  it.each([
    [18, "What would you change?", true],
    [6, "Where is the export button?", false],
    [18, "How do I cancel my subscription?", false],
  ])("in %i cells of 20, the opening line %s is a prompt: %s", async (count, line, isPrompt) => {
    expect(await framed(count, (text) => `${line}\n${text}`)).toEqual(isPrompt ? [line] : []);
  });

  it("is no question with only thanks after it, and no request that ends a message", async () => {
    expect(await framed(18, (text) => `Where is the export button?\nThanks, Kit ${text.slice(-3)}`)).toEqual(
      [],
    );
    expect(await framed(6, (text) => `${text}\nPlease cancel my subscription.`)).toEqual([]);
    expect(await framed(6, (text) => `${text}\nSent from my iPhone`)).toEqual(["Sent from my iPhone"]);
  });

  it("includes a legal notice on the line of the message, or above a signature", async () => {
    const notice = "If you received this message in error, delete it.";
    expect(await framed(6, (text) => `${text} ${notice}\nKit`)).toEqual([notice]);
  });
});

describe("a translated cell", () => {
  async function quotesOf(original, translation) {
    const rows = await rowsOf(
      stringify([
        ["Body", "Translated Body"],
        [original, translation],
      ]),
      {
        textColumns: ["A"],
        translationColumns: ["B"],
      },
    );
    const [row] = (await annotate(rows, [0], null)).rows;
    return { row, quotes: row.statements.filter(({ quotable }) => quotable).map(quoteOf) };
  }

  it("is judged by its translation, and quoted in the original", async () => {
    const { row, quotes } = await quotesOf(
      "Schöne Farben. Der Wecker stürzt ab.",
      "Nice colours. The alarm crashes.",
    );
    expect(row.kind).toBe("bug");
    expect(quotes[1]).toEqual({
      row: 2,
      column: "A",
      start: 15,
      quote: "Der Wecker stürzt ab.",
      translation: "The alarm crashes.",
    });
  });

  it("is quoted whole where its sentences do not pair off", async () => {
    const [quote, translation] = ["Schön, aber der Wecker stürzt ab.", "Nice, but the alarm crashes."];
    expect((await quotesOf(quote, translation)).quotes[1]).toMatchObject({ quote, translation });
  });

  it("is quoted beside a number in both languages", async () => {
    const { quotes } = await quotesOf(
      "Bestellung 48210357 ist nie angekommen",
      "Order 48210357 never arrived",
    );
    expect(quotes).toMatchObject([{ start: 20, quote: "ist nie angekommen", translation: "never arrived" }]);
  });

  it("is not quoted where only the original holds an address", async () => {
    expect((await quotesOf("Schreibt an kit@example.com", "Write to me")).quotes).toEqual([]);
  });
});

describe("a row's own quote", () => {
  const quoteIn = async (text, about) => quoteFrom(await fileOf([[text]]), 0, about)?.quote;

  it("is its most telling sentence that holds no personal data", async () => {
    expect(await quoteIn("Hello. It crashes, so ring 555 010 4477. The alarm won't ring. Thanks!")).toBe(
      "The alarm won't ring.",
    );
    expect(await quoteIn("Write to kit@example.com")).toBeUndefined();
  });

  it.each([
    ["Order #48210357 never arrived.", "never arrived."],
    ["Charged twice on card 4111 1111 1111 1111", "Charged twice on card"],
    ["It crashes, 555 010 4477 is the number of our front desk", "It crashes"],
    ["The alarm won't stop, so ring 555 010 4477", "The alarm won't stop"],
    ["The alarm won't stop for kit@example.com", "The alarm won't stop"],
    ["Hello, charged twice 4111111111111111", "Hello, charged twice"],
    ["订单48210357一直没有发货", "一直没有发货"],
    ["Kit Smith-Jones, kit@example.com, +44 20 7946 0958", undefined],
  ])("is the stretch beside the personal data in %s", async (text, quote) => {
    expect(await quoteIn(text)).toBe(quote);
  });

  it("is the grave report, however far down a long cell", async () => {
    const text = `${"The alarm crashes on launch. ".repeat(200)}I was billed twice.`;
    expect(await quoteIn(text, "wrong_charge")).toBe("I was billed twice.");
  });

  it("is part of a grave report that spans two sentences, and never another sentence", async () => {
    const text = "The alarm crashes on launch. The money was deducted but no order came.";
    expect(await quoteIn(text, "wrong_charge")).toBe("The money was deducted");
    expect(await quoteIn(text, "security")).toBeUndefined();
  });
});

it("reads only the start of a very long cell", async () => {
  expect((await rowOf("The alarm crashes. ".repeat(2_000))).statements).toHaveLength(40);
});
