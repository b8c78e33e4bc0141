import { openAiCompatible } from "@/server/models/openai-compatible";
import type { ScriptedReply } from "@/server/models/testing/scripted-model";
import { startScriptedModel } from "@/server/models/testing/scripted-model";
import { estimateTokens } from "@/server/runtime/contract";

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

const STEPS = { Find: "propose", Merge: "merge", Label: "label", Word: "word" };
const jsonLines = (text: string) =>
  text
    .split("\n")
    .filter((line) => line.startsWith('{"id"') || line.startsWith('{"themes"'))
    .map((line) => JSON.parse(line));

/** Reads a Chat Completions request: which question it is, what it is about, and the themes that it lists. */
export function questionIn(request) {
  const [instructions, material] = request.messages.map(({ content }) => content);
  return {
    step: STEPS[instructions.split(" ", 1)[0]],
    model: request.model,
    instructions,
    isRetry: instructions.includes("Your last answer could not be used"),
    lines: jsonLines(material),
    listed: jsonLines(instructions),
  };
}

/** The right answer to a request, as an object that a test may spoil. */
export function carefulAnswer(request, topics = BIKE_TOPICS): any {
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

/** Sends an answer, and reports usage by size. */
export function replyWith(request, answer: unknown): ScriptedReply {
  const text = JSON.stringify(answer);
  const sent = request.messages.map(({ content }) => content).join("");
  return { text, usage: { prompt_tokens: estimateTokens(sent), completion_tokens: estimateTokens(text) } };
}

/** A model that answers every question of FeedbackLens's tools well. */
export const carefulModel = (request, topics = BIKE_TOPICS) =>
  replyWith(request, carefulAnswer(request, topics));

/** A scripted server that answers every request with `reply`, and the `provider` that reaches it. */
export async function serveModel(
  reply: (request: any) => ScriptedReply | Promise<ScriptedReply> = carefulModel,
) {
  const server = await startScriptedModel();
  const step = (request) => {
    server.script.push(step);
    return reply(request);
  };
  server.script.push(step);
  const provider = openAiCompatible({ baseUrl: server.baseUrl, apiKey: undefined });
  return { ...server, provider };
}
