import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { replyWith } from "@/plugins/feedbacklens/model/testing/careful-model";
import { RIDES, soundProse, withoutHelp } from "@/plugins/feedbacklens/questions/testing/ask";
import { startScriptedModel } from "@/server/models/testing/scripted-model";
import { apiOf } from "./testing/api";
import { quickDatabase } from "./testing/quick-database";
import { startServer } from "./testing/server";

let model: Awaited<ReturnType<typeof startScriptedModel>>;
let server: Awaited<ReturnType<typeof startServer>>;
let api: ReturnType<typeof apiOf>;

beforeAll(async () => {
  model = await startScriptedModel();
  server = await startServer({ env: { ...model.env, ...(await quickDatabase()), RUNLENS_EMBEDDER: "off" } });
  api = apiOf(server);
});
afterAll(() => Promise.all([server.stop(), model.stop()]));

async function analyse(input = {}) {
  const file = (await api.upload(RIDES, "rides.csv")).body.id;
  const { body } = await api.post("/api/runs", { plugin: "feedbacklens", input: { file, ...input } });
  expect((await api.ended(body.id)).status).toBe("succeeded");
  return `/api/runs/${body.id}/questions`;
}

async function ask(path: string, request: object) {
  const { status, body } = await api.post(path, request);
  expect(status).toBe(202);
  await api.ended(body.id);
  const [latest] = (await api.get(path)).questions;
  expect(latest).toMatchObject({ id: body.id, tier: body.tier });
  return latest;
}

describe("questions about a run", { timeout: 240_000 }, () => {
  it("are answered at the least effort that suits them, or at the one asked for", async () => {
    const path = await withoutHelp(model, analyse);
    const question = "What do people say about unlocking?";
    expect(await ask(path, { question, effort: "search" })).toMatchObject({
      status: "succeeded",
      tier: "search",
      models: [],
      answer: expect.stringContaining("6 of 24 rows"),
    });
    expect(model.requests).toEqual([]);

    model.script.push((request) => replyWith(request, soundProse(request)));
    expect(await ask(path, { question })).toMatchObject({
      tier: "call",
      models: [{ name: "scripted", hostname: "127.0.0.1" }],
      answer: expect.stringContaining("Riders are left standing."),
    });

    const answer = {
      sufficient: true,
      summary: "Scans fail.",
      points: [{ text: "It stays locked.", quoteIds: ["Q2-G0"] }],
    };
    model.script.push(
      { calls: [["search_rows"]] },
      { calls: [["write_answer", { answer }]] },
      { text: "Done." },
    );
    const hard = await ask(path, { question: "Why do bikes not unlock?" });
    expect(hard).toMatchObject({ tier: "run", answer: expect.stringContaining("after I scan it") });
    expect((await api.get(`/api/runs/${hard.id}/metrics`)).modelCalls).toBe(3);

    model.script.push({ status: 401 });
    expect(await ask(path, { question })).toMatchObject({
      status: "failed",
      error: { code: "model_auth" },
      answer: null,
    });
    expect((await api.get(path)).questions).toHaveLength(4);
    expect((await api.get("/api/runs")).runs).toHaveLength(1);
    expect((await api.post(`/api/runs/${hard.id}/questions`, { question })).status).toBe(404);
  });

  it("send nothing if the run was to use no model", async () => {
    const path = await analyse({ useModel: false });
    const sent = model.requests.length;
    const question = "Why does the map crash?";
    expect(await ask(path, { question })).toMatchObject({ status: "succeeded", tier: "search" });
    expect((await api.post(path, { question, effort: "run" })).body.error.code).toBe("model_required");
    expect((await api.get(path)).models).toEqual([]);
    expect(model.requests).toHaveLength(sent);
    for (const bad of [" ", "x".repeat(501)])
      expect((await api.post(path, { question: bad })).status).toBe(400);
  });

  it("are refused for a run that failed, or whose plugin takes none", async () => {
    const question = { question: "Anything?" };
    const failed = await api.start({ plugin: "feedbacklens" }, "a,b\n", "empty.csv");
    expect((await api.ended(failed)).status).toBe("failed");
    expect((await api.post(`/api/runs/${failed}/questions`, question)).status).toBe(409);
    expect((await api.post(`/api/runs/${await api.start()}/questions`, question)).status).toBe(404);
  });
});
