import { describe, expect, it } from "vitest";
import { totalTokens } from "../events";
import { COUNT, writeNote } from "../testing/note-plugin";
import { DONE, echo, FINISH, many, play } from "../testing/play";

const toolsOf = (request) => request.tools.map((tool) => tool.function.name);

describe("plan_first", () => {
  const planFirst = (script, request = {}) => play(script, { planner: "plan_first", ...request });
  const todos = (status) => ({ calls: [["write_todos", { todos: [{ title: "Write it", status }] }]] });

  it("offers the other tools only once there are to-dos", async () => {
    const { status, requests } = await planFirst([todos("pending"), FINISH[0], todos("done"), DONE]);
    expect(toolsOf(requests[0]).sort()).toEqual(["ask_person", "write_todos"]);
    expect(toolsOf(requests[1])).toContain("count");
    expect({ status, turns: requests.length }).toEqual({ status: "succeeded", turns: 4 });
  });

  it("may ask a person before it plans", async () => {
    const { run } = await planFirst([{ calls: [["ask_person", { question: "Which note?" }]] }]);
    expect(run.state().wait).toMatchObject({ for: "answer", question: "Which note?" });
  });

  it("refuses work before a plan, and gives the plugin's to a model that will not make one", async () => {
    const { run, ran, status, lastMessageOf } = await planFirst([{ calls: [COUNT] }, DONE, ...FINISH, DONE]);
    expect(lastMessageOf(2).content).toContain("with your plan first");
    expect(run.state().todos.map(({ title }) => title)).toEqual(["Count", "Write"]);
    expect({ status, ran }).toEqual({ status: "succeeded", ran: ["count", "write"] });
  });

  it("raises open to-dos once, and then lets the checks decide", async () => {
    const { status, requests, lastMessageOf } = await planFirst([todos("pending"), ...FINISH, DONE]);
    expect(lastMessageOf(4).content).toMatch(/still open.*Write it/s);
    expect({ status, turns: requests.length }).toEqual({ status: "succeeded", turns: 4 });
  });

  it("spends no turn on that which the run does not have", async () => {
    const { status } = await planFirst([todos("pending"), ...FINISH], { limits: { maxIterations: 3 } });
    expect(status).toBe("succeeded");
  });
});

describe("parallel", () => {
  const parallel = (script, request = {}) => play(script, { planner: "parallel", ...request });
  const exploring = (...titles) => ({
    calls: [["explore", { tasks: titles.map((title) => ({ title, task: `Find ${title}` })) }]],
  });

  it("explores in child runs, which get its files and leave them alone, and merges their reports", async () => {
    const { run, status, metrics, requests, lastMessageOf } = await parallel(
      [
        { calls: [writeNote()] },
        exploring("A", "B"),
        { calls: [COUNT] },
        { text: "Found one." },
        { text: "Found two." },
        { calls: [COUNT] },
        DONE,
      ],
      { grants: ["send"] },
    );
    const child = run.state("call_2_1/0");
    expect(child).toMatchObject({ status: "succeeded", brief: { parent: { id: "run", role: "child" } } });
    expect([...child.files.keys()]).toEqual(["note.md", "count.json"]);
    expect(requests[2].messages[1].content).toMatch(/Find A.*Note a word/s);
    expect(toolsOf(requests[2])).toEqual(["count", "echo", "sneak", "hang", "read_result"]);
    expect(lastMessageOf(6).content).toBe("## A\nFound one.\n\n## B\nFound two.");
    expect(status).toBe("succeeded");
    expect(metrics).toMatchObject({ modelCalls: 7, iterations: 7, toolCalls: 4, inputTokens: 700 });
  });

  it("keeps children that loop within its limits, with enough left to finish", async () => {
    const limits = { maxIterations: 10, maxTokens: 50_000 };
    const { run, status, metrics, lastMessageOf } = await parallel(
      [exploring("A", "B"), ...many(echo("a clue")).slice(0, 6), ...FINISH],
      { limits },
    );
    expect(lastMessageOf(8).content).toMatch(/^## A.*3 model turns.*Result: a clue.*## B.*Result: a clue/s);
    expect([...run.state().notes]).toContainEqual(expect.stringMatching(/"B" stopped.*3 model turns/));
    expect({ status, iterations: metrics.iterations }).toEqual({ status: "succeeded", iterations: 9 });
    expect(totalTokens(metrics)).toBe(9 * 110);
  });

  it.each([
    ["turns", { maxIterations: 7 }],
    ["tool calls", { maxToolCalls: 5 }],
  ])("asks a child for its report as its %s run out, and tells the person", async (_, limits) => {
    const script = [exploring("A"), echo(), echo(), { text: "Half found." }, ...FINISH];
    const { run, status, lastMessageOf } = await parallel(script, { limits });
    expect([3, 4].map((turn) => lastMessageOf(turn).content.includes("your last turn"))).toEqual([
      false,
      true,
    ]);
    expect(lastMessageOf(5).content).toBe("## A\nHalf found.");
    expect([...run.state().notes]).toContainEqual(expect.stringMatching(/"A".*may be incomplete/));
    expect(status).toBe("succeeded");
  });

  it("passes on why a child failed", async () => {
    const { run, lastMessageOf } = await parallel([exploring("A"), { status: 401 }, ...FINISH]);
    const { code, message } = run.state("call_1_1/0").failure;
    expect(code).toBe("model_auth");
    expect(lastMessageOf(3).content).toContain(message);
    expect([...run.state().notes]).toContainEqual(expect.stringContaining(message));
  });

  it("gives a child neither the tools that write documents nor the instructions about them", async () => {
    const prompts = ["Use `echo` on a rewrite.", "End with `write`.", "Keep note.md short."].map((text) => ({
      id: text,
      text,
    }));
    const script = [exploring("A"), { calls: [writeNote()] }, { text: "Found." }, ...FINISH];
    const { requests, lastMessageOf } = await parallel(script, { overrides: { prompts } });
    expect(prompts.map(({ text }) => requests[1].messages[0].content.includes(text))).toEqual([
      true,
      false,
      false,
    ]);
    expect(lastMessageOf(3).content).toContain('There is no tool "write"');
  });

  it("refuses more children than its limits can carry", async () => {
    const { run, lastMessageOf } = await parallel([exploring("A", "B", "C"), ...FINISH], {
      limits: { maxIterations: 5 },
    });
    expect(lastMessageOf(2).content).toContain("Too little is left");
    expect(run.journals.size).toBe(1);
  });

  it("sends an empty report back to its child", async () => {
    const { lastMessageOf } = await parallel([exploring("A"), { text: " " }, { text: "Found." }, ...FINISH]);
    expect(lastMessageOf(3).content).toContain("Your reply was empty");
    expect(lastMessageOf(4).content).toBe("## A\nFound.");
  });
});
