import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { unzipSync, zipSync } from "fflate";
import { afterAll, beforeAll, beforeEach, expect, it, vi } from "vitest";
import { openRecording } from "@/server/cli/recorded-run";
import { startWebhook } from "@/server/integrations/testing/webhook";
import { startScriptedModel } from "@/server/models/testing/scripted-model";
import { inPackage } from "@/server/package-root";
import { apiOf, explore, NOTES, SUMMARISE } from "./testing/api";
import { quickDatabase } from "./testing/quick-database";
import { runCommand, scratchFolder, startServer } from "./testing/server";
import { posting, teamEnv, waiting } from "./testing/team";

vi.setConfig({ testTimeout: 180_000 });

const env = { RUNLENS_EMBEDDER: "off" };
// Long enough that what a run reads of it is kept as a blob.
const SOURCE =
  NOTES + "One more line of the plan, which goes on for a good while before it ends.\n".repeat(300);
const READ = { calls: [["read_text", { fromLine: 1, toLine: 300 }]] };

let server, api, model, webhook;
beforeAll(async () => {
  [model, webhook] = await Promise.all([startScriptedModel(), startWebhook()]);
  server = await startServer({
    env: { ...teamEnv(model, webhook, { dailyBudget: { tokens: 1e6 } }), ...(await quickDatabase()) },
  });
  api = apiOf(server);
});
beforeEach(() => void model.script.splice(0));
afterAll(() => Promise.all([server.stop(), model.stop(), webhook.stop()]));

const eventsOf = async (id) => (await api.get(`/api/runs/${id}/events`)).events;
const fork = (id, body, headers?) => api.post(`/api/runs/${id}/fork`, body, headers);
const spentToday = async () => (await api.get("/api/settings")).budget.share * 1e6;

async function bundleOf(id) {
  await api.ended(id);
  return unzipSync(new Uint8Array(await (await api.raw(`/api/runs/${id}/bundle`)).arrayBuffer()));
}
function saved(files) {
  const file = path.join(scratchFolder(), "bundle.zip");
  writeFileSync(file, zipSync(files));
  return file;
}
const replay = (files, ...options) => runCommand(["replay", saved(files), ...options], { env });
function changed(files, name, from, to) {
  const text = Buffer.from(files[name]).toString();
  expect(text).toContain(from);
  return { ...files, [name]: Buffer.from(text.replace(from, to)) };
}
const SAME = { code: 0, stdout: expect.stringContaining("No difference") };

it("forks a failed run to success, pays only for the rest, and outlives the original", async () => {
  model.script.push(READ);
  const id = await api.start({ goal: "Sum it up", limits: { maxIterations: 1 } }, SOURCE);
  expect((await api.ended(id)).error.limit).toBe("maxIterations");
  const original = await eventsOf(id);
  const atSeq = original.length;
  const preview = (await api.post(`/api/runs/${id}/fork/preview`, { atSeq })).body;
  expect(preview).toMatchObject({
    reused: { modelCalls: 1, toolCalls: 1 },
    notes: [expect.stringContaining("model turns")],
  });
  const before = await spentToday();

  model.script.push(...SUMMARISE);
  const request = {
    atSeq,
    goal: "Be brief",
    model: { provider: "default", name: "other" },
    limits: { maxIterations: 9 },
  };
  const started = await fork(id, request, { "idempotency-key": "once" });
  expect(started).toEqual({ status: 202, body: { id: expect.any(String), status: "queued" } });
  const forkId = started.body.id;
  expect((await fork(id, request, { "idempotency-key": "once" })).body.id).toBe(forkId);
  expect((await fork(id, { atSeq }, { "idempotency-key": "once" })).status).toBe(409);

  expect(await api.ended(forkId)).toMatchObject({
    status: "succeeded",
    forkOfId: id,
    goal: "Be brief",
    review: { state: "pending" },
  });
  const events = await eventsOf(forkId);
  expect([events.slice(0, atSeq), events[atSeq].type]).toEqual([original, "run.forked"]);
  expect(await eventsOf(id)).toEqual(original);
  expect(model.requests.at(-1).model).toBe("other");
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/Goal: Be brief.*One more line/);
  const tokensOf = ({ inputTokens, outputTokens }) => inputTokens + outputTokens;
  const total = await api.get(`/api/runs/${forkId}/metrics`);
  expect(total.modelCalls).toBe(4);
  expect((await spentToday()) - before).toBeCloseTo(tokensOf(total) - tokensOf(preview.reused));
  const { projectId } = await api.get(`/api/runs/${id}`);
  expect((await api.get(`/api/projects/${projectId}/audit?action=run.forked`)).entries).toMatchObject([
    { details: { runId: id, forkId, atSeq } },
  ]);

  expect(await replay(await bundleOf(id))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("failed (limit_exceeded)"),
  });
  expect((await api.get(`/api/runs/${id}/deletion`)).stays[0]).toContain("A fork of it stays, with a copy");
  expect((await api.raw(`/api/runs/${id}`, { method: "DELETE" })).ok).toBe(true);
  expect(await api.get(`/api/runs/${forkId}`)).toMatchObject({ forkOfId: null });
  expect(await replay(await bundleOf(forkId))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`events 1 to ${atSeq}`),
  });
});

it("posts a message once, though the run is forked in mid-call and replayed", async () => {
  model.script.push(posting("It is late."), ...SUMMARISE);
  const id = await api.start({ goal: "Tell the team", grants: ["post_message"] });
  const { wait } = await waiting(api, id);
  await api.post(`/api/runs/${id}/resume`, { answer: { decision: "allow", seq: wait.seq } });
  const replayed = replay(await bundleOf(id));

  const { seq } = (await eventsOf(id)).find(({ type }) => type === "tool.started");
  expect((await waiting(api, (await fork(id, { atSeq: seq })).body.id, seq)).wait).toMatchObject({
    for: "approval",
    elsewhere: [{ runId: id, seq: seq + 1, outcome: "made", sameArguments: true }],
  });
  expect(await replayed).toMatchObject({ code: 0, stdout: expect.stringContaining("1 call to the outside") });
  expect(webhook.received).toHaveLength(1);
});

it("refuses what cannot be forked, and says what would have no effect", async () => {
  const id = await api.start();
  const { lastSeq } = await api.ended(id);
  for (const body of [
    {},
    { atSeq: 0 },
    { atSeq: lastSeq + 1 },
    { atSeq: 1, skill: "none" },
    { atSeq: 1, grants: [] },
  ])
    expect((await fork(id, body)).status).toBe(400);
  const request = { atSeq: 1, goal: "Be brief", model: { provider: "default", name: "other" } };
  expect((await api.post(`/api/runs/${id}/fork/preview`, request)).body.notes).toEqual([
    expect.stringContaining("other has no effect"),
    expect.stringContaining("goal has no effect"),
  ]);
});

it("replays child runs and a retry, and names what was changed in a bundle", async () => {
  model.script.push({ status: 503 }, explore("Risks"), READ, { text: "It is late." }, ...SUMMARISE);
  const id = await api.start({ goal: "Sum it up", planner: "parallel" }, SOURCE);
  const files = await bundleOf(id);
  const [child] = (await api.get(`/api/runs?parent=${id}`)).runs;
  expect((await fork(child.id, { atSeq: 1 })).body.error.code).toBe("not_forkable");

  const asked = model.requests.length;
  const [same, request] = await Promise.all([
    replay(files),
    replay(changed(files, "journal/events.jsonl", '"text":""', '"text":"Hm."'), "--all"),
  ]);
  expect(same).toMatchObject({ code: 0, stdout: expect.stringContaining("1 child run") });
  expect(request).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/request of turn 4, at messages\[2\]\.text\n.*""\n.*"Hm\."\nAnother/),
  });
  const damaged = saved(changed(files, "source/notes.md", "Friday", "Monday"));
  await expect(openRecording(damaged)).rejects.toThrow("source/notes.md has been changed");
  expect(model.requests).toHaveLength(asked);
});

it("replays the draft of a run that was edited since, and re-ranks a fork with a skill's presets", async () => {
  const rows = readFileSync(inPackage("plugins/feedbacklens/sample/sample-feedback.csv"));
  const file = (await api.upload(rows, "feedback.csv")).body.id;
  const input = { file, useModel: false, ratingWeight: 2 };
  const { id } = (await api.post("/api/runs", { plugin: "feedbacklens", input })).body;
  await api.ended(id);
  const { themes } = await api.get(`/api/runs/${id}/documents/feedback_analysis.json`);
  const edit = { type: "rename_theme", themeId: themes[0].id, name: "Another name" };
  expect(await api.post(`/api/runs/${id}/revisions`, { base: 1, edit })).toMatchObject({ status: 201 });
  const replayed = replay(await bundleOf(id));

  const { seq } = (await eventsOf(id)).find(
    ({ type, data }) => type === "step.planned" && data.step === "backlog",
  );
  const forked = await api.ended((await fork(id, { atSeq: seq, skill: "feature-demand" })).body.id);
  expect(forked).toMatchObject({
    status: "succeeded",
    revision: 1,
    input: { severityWeight: 0, ratingWeight: 2 },
  });
  expect(forked.notes).toContainEqual(
    expect.stringMatching(/severityWeight can have no effect on what .*find_themes did/),
  );
  expect(await replayed).toMatchObject(SAME);
});

it("replays a diagnosis", async () => {
  const log = readFileSync(inPackage("plugins/log_diagnosis/sample/checkout.log"));
  const id = await api.start({ plugin: "log_diagnosis" }, log, "checkout.log");
  expect((await api.ended(id)).status).toBe("succeeded");
  expect(await replay(await bundleOf(id))).toMatchObject(SAME);
});
