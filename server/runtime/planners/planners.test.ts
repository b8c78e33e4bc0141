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
    expect(toolsOf(requests[0])).toEqual(["write_todos"]);
    expect(toolsOf(requests[1])).toContain("count");
    expect({ status, turns: requests.length }).toEqual({ status: "succeeded", turns: 4 });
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
        { calls: [COUNT] },
        exploring("A", "B"),
        { calls: [writeNote("# Mine")] },
        { text: "Found one." },
        { text: "Found two." },
        { calls: [writeNote()] },
        DONE,
      ],
      { grants: ["send"] },
    );
    const child = run.state("call_2_1/0");
    expect(child).toMatchObject({ status: "succeeded", brief: { parent: { id: "run", role: "child" } } });
    expect([...child.files.keys()]).toEqual(["count.json", "note.md"]);
    expect(requests[2].messages[1].content).toMatch(/Find A.*Note a word/s);
    expect(toolsOf(requests[2])).toEqual(["count", "write", "echo", "sneak", "break", "hang", "read_result"]);
    expect(lastMessageOf(6).content).toBe("## A\nFound one.\n\n## B\nFound two.");
    expect(status).toBe("succeeded");
    expect(metrics).toMatchObject({ modelCalls: 7, iterations: 7, toolCalls: 4, inputTokens: 700 });
  });

  it("keeps children that loop within its limits, with enough left to finish", async () => {
    const limits = { maxIterations: 10, maxTokens: 50_000 };
    const { status, metrics, lastMessageOf } = await parallel(
      [exploring("A", "B"), ...many(echo()).slice(0, 6), ...FINISH],
      { limits },
    );
    expect(lastMessageOf(8).content).toContain("It ended as failed");
    expect({ status, iterations: metrics.iterations }).toEqual({ status: "succeeded", iterations: 9 });
    expect(totalTokens(metrics)).toBe(9 * 110);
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
