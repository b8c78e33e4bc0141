/** What the scripted model knows: a row is in each topic whose pattern it matches. */
export interface Topic {
  name: string;
  pattern: RegExp;
  kind: string;
  area: string;
}

/** Those of the invented bicycle-hire app in testing/feedback.ts. */
export const BIKE_TOPICS: Topic[] = [
  { name: "Bikes do not unlock", pattern: /unlock/i, kind: "bug", area: "Riding" },
  { name: "The map crashes", pattern: /\bmap\b/i, kind: "bug", area: "App" },
  { name: "Receipts are missing", pattern: /receipt/i, kind: "request", area: "Billing" },
  { name: "Saddles are comfortable", pattern: /saddle/i, kind: "praise", area: "Riding" },
];

type Request = { model: string; messages: { content: string }[] };

const STEPS: Record<string, string> = { Find: "propose", Merge: "merge", Label: "label", Word: "word" };
const jsonLines = (text: string) =>
  text
    .split("\n")
    .filter((line) => line.startsWith('{"id"') || line.startsWith('{"themes"'))
    .map((line) => JSON.parse(line));

/** Reads a Chat Completions request: which question it is, what it is about, and the themes that it lists. */
export function questionIn(request: Request) {
  const [instructions = "", material = ""] = request.messages.map(({ content }) => content);
  return {
    step: STEPS[instructions.split(" ", 1)[0] ?? ""],
    model: request.model,
    instructions,
    isRetry: instructions.includes("Your last answer could not be used"),
    lines: jsonLines(material),
    listed: jsonLines(instructions),
  };
}

/** The right answer to a request, as an object that a test may spoil. */
export function carefulAnswer(request: Request, topics = BIKE_TOPICS): any {
  const { step, lines, listed } = questionIn(request);
  if (step === "word") {
    const [name] = lines[0].themes;
    return {
      title: `Put right: ${name}`,
      problem: `${name}, and people give up.`,
      acceptanceCriteria: ["A tester cannot bring the problem about.", "A failure says what to do next."],
    };
  }
  if (step === "label") {
    const rows = lines.map(({ id, text }) => {
      const raised = topics.filter(({ pattern }) => pattern.test(text));
      const kind = raised[0]?.kind ?? "other";
      return {
        id,
        themes: raised.flatMap(({ name }) => listed.find((theme) => theme.name === name)?.id ?? []),
        kind,
        sentiment: { praise: "positive", bug: "negative" }[kind] ?? "neutral",
        vague: raised.length === 0 && text.length < 20,
      };
    });
    return { rows };
  }
  const themes = topics.map(({ name, pattern, kind, area }) => ({
    name,
    covers: `Feedback which says that ${name.toLowerCase()}, in whatever words.`,
    role: kind === "praise" ? "strength" : "problem",
    area,
    from: lines
      .filter((line) => (step === "merge" ? line.name === name : pattern.test(line.text)))
      .map(({ id }) => id)
      .slice(0, 5),
  }));
  return { themes: themes.filter(({ from }) => from.length > 0) };
}
