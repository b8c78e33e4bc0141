import { writeFileSync } from "node:fs";
import path from "node:path";
import { beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { neverAnswers, startScriptedModel } from "@/server/models/testing/scripted-model";
import { apiOf, explore, SUMMARISE } from "./testing/api";
import { quickDatabase } from "./testing/quick-database";
import { scratchFolder, startServer } from "./testing/server";

vi.setConfig({ testTimeout: 240_000 });

const ask = (question: string) => ({ calls: [["ask_person", { question, choices: ["Short", "Long"] }]] });
const isWait = ({ type }) => type === "run.waiting";
const dataOf = (events, type) => events.filter((event) => event.type === type).map(({ data }) => data);

describe("on one server", () => {
  let model, api;
  beforeAll(async () => {
    model = await startScriptedModel();
    api = apiOf(await startServer({ env: { ...model.env, ...(await quickDatabase()) } }));
    return model.stop;
  });
  beforeEach(() => {
    model.script.length = 0;
    model.requests.length = 0;
  });

  it("of two answers at once one is refused, and a late one does not go to the next question", async () => {
    model.script.push(ask("How long?"), ask("How formal?"));
    const id = await api.start({ goal: "Summarise" });
    const { seq } = (await api.follow(id, isWait)).at(-1);
    const answer = (text) => api.post(`/api/runs/${id}/resume`, { answer: { text, seq } });

    const texts = ["Short", "Long"];
    const statuses = (await Promise.all(texts.map(answer))).map(({ status }) => status);
    expect(statuses.toSorted()).toEqual([200, 409]);
    const events = await api.follow(id, (event) => isWait(event) && event.seq > seq);
    const taken = texts[statuses.indexOf(200)];
    expect(dataOf(events, "run.resumed")).toMatchObject([{ answer: { text: taken } }]);
    expect(model.requests[1].messages.at(-1).content).toContain(taken);

    expect(await answer("Late")).toMatchObject({ status: 409, body: { error: { code: "stale_answer" } } });
    expect((await api.get(`/api/runs/${id}`)).wait.question).toBe("How formal?");
  });

  it("a run at its limit leaves unverified documents, and a resume redoes nothing", async () => {
    model.script.push(...SUMMARISE);
    const id = await api.start({ goal: "Summarise", limits: { maxIterations: 1 } });
    const stopped = {
      status: "failed",
      review: null,
      error: { code: "limit_exceeded", limit: "maxIterations" },
    };
    expect(await api.ended(id)).toMatchObject(stopped);
    const documents = async () => (await api.get(`/api/runs/${id}/documents`)).documents;
    expect(await documents()).toMatchObject([{ path: "document_analysis.json", verified: false }]);

    await api.post(`/api/runs/${id}/resume`);
    expect(await api.ended(id)).toMatchObject(stopped);
    expect(model.requests).toHaveLength(1);

    await api.post(`/api/runs/${id}/resume`, { limits: { maxIterations: 3 } });
    expect(await api.ended(id)).toMatchObject({
      status: "succeeded",
      error: null,
      limits: { maxIterations: 3 },
    });
    expect(await documents()).toMatchObject([{ verified: true }, { verified: true }]);
    const started = dataOf(await api.follow(id), "tool.started");
    expect(started.map(({ tool }) => tool)).toEqual(["analyze_structure", "write_summary"]);
    expect(await api.get(`/api/runs/${id}/metrics`)).toMatchObject({ modelCalls: 3, inputTokens: 300 });
  });

  it("a long Retry-After frees the worker, and the run goes on by itself", async () => {
    const busy = {
      status: 429,
      headers: { "retry-after": "11" },
      body: { error: { message: "Slow down." } },
    };
    model.script.push(busy, ...SUMMARISE);
    const id = await api.start({ goal: "Summarise" });
    const events = await api.follow(id);
    const ofRun = events.filter(({ type }) => type.startsWith("run."));
    expect(ofRun.map(({ type }) => type).join(" ")).toBe(
      "run.created run.claimed run.waiting run.claimed run.succeeded",
    );
    const failedAt = Date.parse(events.find(({ type }) => type === "model.failed").at);
    expect(ofRun[2].data).toEqual({ for: "time", until: new Date(failedAt + 11_000).toISOString() });
    const retry = events.filter(({ type }) => type === "model.started")[1];
    expect(Date.parse(retry.at)).toBeGreaterThanOrEqual(failedAt + 11_000);
  });

  it("a parallel run's children are cancelled with it, and their requests dropped", async () => {
    model.script.push(explore("dates", "risks"), neverAnswers, neverAnswers);
    const earlier = (await api.get("/api/runs")).runs.map(({ id }) => ({ id }));
    const id = await api.start({ goal: "Summarise", planner: "parallel" });
    await vi.waitUntil(() => model.requests.length === 3, 60_000);
    expect(await api.get(`/api/runs/${id}`)).toMatchObject({
      status: "running",
      wait: { for: "children" },
    });
    expect((await api.get("/api/runs")).runs).toMatchObject([{ id }, ...earlier]);

    expect((await api.post(`/api/runs/${id}/cancel`)).body.status).toBe("cancelled");
    const child = { role: "child", parentId: id, status: "cancelled" };
    expect((await api.get(`/api/runs?parent=${id}`)).runs).toMatchObject([child, child]);
    await vi.waitUntil(() => model.requests.slice(1).every(({ abandoned }) => abandoned), 60_000);
  });
});

// On a Postgres server, the fault run kills and stops processes under runs that wait for a person.
describe("on a server that is killed and started again", () => {
  let model, home, server, api;
  async function restart(maxOutputTokens: number) {
    await server?.stop("SIGKILL");
    const local = { profile: "compatible", baseUrl: model.baseUrl, models: { m: { maxOutputTokens } } };
    writeFileSync(
      path.join(home, "config.json"),
      JSON.stringify({ providers: { local }, defaultModel: "local/m" }),
    );
    server = await startServer({ env: { RUNLENS_HOME: home } });
    api = apiOf(server);
  }

  let asking, cutShort;
  beforeAll(async () => {
    model = await startScriptedModel([ask("How long?"), { text: "", finishReason: "length" }]);
    home = scratchFolder();
    await restart(100);
    const id = await api.start({ goal: "Summarise" });
    await api.follow(id, isWait);
    asking = await api.get(`/api/runs/${id}`);
    cutShort = await api.ended(await api.start({ goal: "Summarise" }));
    await restart(9000);
    return () => Promise.all([server.stop("SIGKILL"), model.stop()]);
  });

  it("a question survives, and its answer reaches the model", async () => {
    const { id } = asking;
    expect(asking).toMatchObject({
      status: "waiting_input",
      wait: { for: "answer", question: "How long?", choices: ["Short", "Long"] },
    });
    expect(await api.get(`/api/runs/${id}`)).toEqual(asking);
    expect(model.requests).toHaveLength(2);

    model.script.push(...SUMMARISE);
    expect((await api.post(`/api/runs/${id}/resume`, { answer: "One line" })).status).toBe(200);
    expect(await api.ended(id)).toMatchObject({ status: "succeeded", wait: null });
    expect(model.requests[2].messages.at(-1)).toMatchObject({
      role: "tool",
      content: expect.stringContaining("One line"),
    });
  });

  it("a resume takes the setting that an error advised, and a killed request counts toward the day", async () => {
    const { id, error } = cutShort;
    expect(error.message).toContain("maxOutputTokens");
    const next = model.requests.length;
    model.script.push(neverAnswers, ...SUMMARISE);
    await api.post(`/api/runs/${id}/resume`);
    await vi.waitUntil(() => model.requests.length > next, 60_000);

    await restart(9000);
    expect((await api.ended(id)).status).toBe("succeeded");
    expect([1, next, next + 1].map((at) => model.requests[at].max_tokens)).toEqual([100, 9000, 9000]);
    const { inputTokens } = dataOf(await api.follow(id), "model.started")[1];
    const counted = 110 * (model.requests.length - 1);
    expect((await api.get("/api/settings")).today.tokens).toBe(counted + inputTokens);
  });
});
