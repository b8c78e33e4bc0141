import { describe, expect, it } from "vitest";
import { COUNT } from "../testing/note-plugin";
import { echo, FINISH, play } from "../testing/play";
import { tokensOf } from "./conversation";

const SUMMARY = { text: '{"summary": "It echoed some pages."}' };
const TOO_LONG = { status: 400, body: { error: { code: "context_length_exceeded" } } };
const isSummary = (request) => !request.tools;
const page = (index) => echo(`page ${index} `.repeat(100));

/** Answers each request for a summary in the same way, and every turn from the script. */
function summarising(turns, summary: object = SUMMARY) {
  const script = [...turns];
  return Array(60).fill((request) => (isSummary(request) ? summary : script.shift()));
}

describe("a large result", () => {
  it("is cut between characters, stays out of its event, and can be read on to its end", async () => {
    const text = "long 🙂".repeat(6000);
    const readOn = ({ messages }) => {
      const [, args] = /read_result with (\{.*\})/.exec(messages.at(-1).content) ?? [];
      return args ? { calls: [["read_result", args]] } : FINISH[0];
    };
    const { run, requests } = await play([echo(text), readOn, readOn, readOn, FINISH[1]], {
      model: { contextTokens: 1e6 },
    });
    const parts = requests[3].messages.filter(({ role }) => role === "tool").map(({ content }) => content);
    expect(parts.every((part) => part.length <= 16_000 && part.isWellFormed())).toBe(true);
    expect(parts.map((part) => part.replace(/\n\[Cut at.*$/, "")).join("")).toBe(text);
    expect(JSON.stringify(run.events).length).toBeLessThan(text.length / 2);
  });
});

describe("a long conversation", () => {
  const SMALL = { model: { contextTokens: 5000 } };
  const pages = Array.from({ length: 12 }, (_, index) => page(index));

  it("keeps the goal, the plan and the latest turns whole, and fits the model", async () => {
    const todos = { calls: [["write_todos", { todos: [{ title: "Echo pages", status: "running" }] }]] };
    const { status, requests, run } = await play(summarising([todos, ...pages, ...FINISH]), SMALL);
    expect(status).toBe("succeeded");
    expect(run.events.filter(({ type }) => type === "memory.summarised").length).toBeGreaterThan(1);
    for (const { messages, tools = [] } of requests) expect(tokensOf([messages, tools])).toBeLessThan(5000);

    const [system, user, ...turns] = requests.at(-2).messages;
    expect(system.content).toContain("1. Count");
    expect(user.content).toMatch(/^Goal: Note a word.*It echoed some pages.*Echo pages/s);
    expect(turns[0].role).toBe("assistant");
    expect(turns.at(-1).content).toBe(page(11).calls[0][1].text);
    expect(requests.filter(isSummary)[1].messages[1].content).toContain("It echoed some pages.");
  });

  it("is rebuilt the same after a resume, with no new summary", async () => {
    const turnsOf = (requests) => requests.map(({ messages }) => messages.map(({ content }) => content));
    const straight = await play(summarising([...pages, ...FINISH]), SMALL);
    const stopped = await play(summarising([...pages, ...FINISH]), {
      ...SMALL,
      limits: { maxIterations: 9 },
    });
    await stopped.goOn({ limits: { maxIterations: 40 } });
    expect(turnsOf(stopped.requests)).toEqual(turnsOf(straight.requests));
  });

  it("goes on when no summary can be had, and keeps the short lines", async () => {
    const { status, requests } = await play(
      summarising([{ calls: [COUNT] }, ...pages, ...FINISH], { text: "No." }),
      SMALL,
    );
    expect(status).toBe("succeeded");
    expect(requests[requests.findIndex(isSummary) + 1].messages[1].content).toContain(
      'Result: {"counted":true}',
    );
  });

  it("stays whole when a limit leaves no room for its summary", async () => {
    const costly = { ...page(2), usage: { prompt_tokens: 100, completion_tokens: 9000 } };
    const { run } = await play(summarising([page(1), costly, TOO_LONG, ...FINISH]));
    const overflow = run.events.find(({ type }) => type === "model.failed");
    run.events.length = overflow.seq;
    run.events[0].data.limits.maxTokens = 10_000;
    await run.advance();
    expect(run.events.at(-1).data.error.limit).toBe("maxTokens");
    expect(run.state()).toMatchObject({ summary: null, history: { length: 4 } });
  });

  it("is summarised when the endpoint says that it does not fit", async () => {
    const { status, requests } = await play(summarising([page(1), page(2), TOO_LONG, ...FINISH]));
    expect(status).toBe("succeeded");
    expect(tokensOf(requests[4].messages)).toBeLessThan(tokensOf(requests[2].messages));
  });

  it.each([
    ["it still does not fit", [page(1), TOO_LONG, TOO_LONG], 4],
    ["there is nothing to summarise", [TOO_LONG], 1],
  ])("fails when %s", async (_, turns, sent) => {
    const { error, requests } = await play(summarising([...turns, ...FINISH]));
    expect(error.code).toBe("model_context_full");
    expect(requests).toHaveLength(sent);
  });
});
