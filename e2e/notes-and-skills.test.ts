import { rmSync } from "node:fs";
import path from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { startWebhook } from "@/server/integrations/testing/webhook";
import { startScriptedModel } from "@/server/models/testing/scripted-model";
import { folderWith, skillText } from "@/server/runtime/skills/testing/folder";
import { feedbackCsv } from "./browser/testing/feedback";
import { apiOf, SUMMARISE } from "./testing/api";
import { quickDatabase } from "./testing/quick-database";
import { startServer } from "./testing/server";
import { posting, proposing, teamEnv, waiting } from "./testing/team";

let model;
let webhook;
let env;
let server;
let api;
beforeAll(async () => {
  [model, webhook] = await Promise.all([startScriptedModel(), startWebhook()]);
  env = teamEnv(model, webhook);
  folderWith({ "skills/broken/SKILL.md": "# No front matter" }, env.RUNLENS_HOME);
  server = await startServer({ env: { ...env, ...(await quickDatabase()) } });
  api = apiOf(server);
});
afterEach(async () => {
  for (const { id } of await notes()) await api.raw(`/api/notes/${id}`, { method: "DELETE" });
});
afterAll(() => Promise.all([server.stop(), model.stop(), webhook.stop()]));

const notes = async (query = "") => (await api.get(`/api/notes${query}`)).notes;
const lastRequest = () => JSON.stringify(model.requests.at(-1).messages);

async function run(turns = [], request = {}) {
  model.script.push(...turns, ...SUMMARISE);
  const ended = await api.ended(await api.start({ goal: "Summarise", ...request }));
  expect(ended.status).toBe("succeeded");
  return ended;
}

describe("notes", () => {
  it("tells a run a model's note only between its acceptance and its deletion", async () => {
    const { id: runId } = await run([proposing("Fridays are release days.")]);
    const [{ id, ...proposal }] = await notes("?state=proposed");
    expect(proposal).toMatchObject({ text: "Fridays are release days.", state: "proposed", runId });
    const text = "Thursdays are release days.";
    await api.send(`/api/notes/${id}`, { method: "PATCH", body: JSON.stringify({ text }) });
    await run();
    expect(lastRequest()).not.toContain("release days");

    expect((await api.post(`/api/notes/${id}/accept`)).body).toMatchObject({ text, state: "accepted" });
    await run();
    expect(lastRequest()).toContain(text);

    expect((await api.raw(`/api/notes/${id}`, { method: "DELETE" })).status).toBe(204);
    await run();
    expect(lastRequest()).not.toContain("release days");
    expect((await api.post(`/api/notes/${id}/accept`)).status).toBe(404);
  });

  it("takes a few short, storable, distinct proposals from a run and its children together", async () => {
    const explore = { calls: [["explore", { tasks: [{ title: "Look", task: "Look." }] }]] };
    const own = proposing("O\0n\uD800e", "One", "x".repeat(501), "Two");
    await run([own, explore, proposing("Three", "Four"), { text: "Seen." }], { planner: "parallel" });
    expect((await notes()).map(({ text }) => text).sort()).toEqual(["One", "Three", "Two"]);
  });

  it("adds, searches and refuses", async () => {
    expect(await api.post("/api/notes", { text: " Always name the exports. " })).toMatchObject({
      status: 201,
      body: { text: "Always name the exports.", state: "accepted", standing: true, runId: null },
    });
    await api.post("/api/notes", { text: "Pro is paid." });
    expect(await notes("?search=exporting")).toMatchObject([{ text: "Always name the exports." }]);
    for (const text of [" ", "a\0", "x".repeat(501)])
      expect((await api.post("/api/notes", { text })).status).toBe(400);
    expect((await api.send("/api/notes/%00", { method: "DELETE" })).status).toBe(404);
  });
});

it("lists in the inbox what waits, oldest first, until it is dealt with", async () => {
  const { total: drafts } = await api.get("/api/inbox");
  model.script.push({ calls: [["ask_person", { question: "Which day?" }]] });
  const asking = await waiting(api, await api.start({ goal: "Ask" }));
  model.script.push(proposing("A note."), posting("Hello"));
  const telling = await waiting(api, await api.start({ goal: "Tell", grants: ["post_message"] }));
  await api.post("/api/notes", { text: "A person's note waits for nobody." });

  const items = [{ run: asking }, { note: { text: "A note." } }, { run: telling }];
  expect(await api.get("/api/inbox?limit=3")).toMatchObject({ total: drafts + 3, items });
  expect(await api.get("/api/inbox?limit=2")).toMatchObject({ total: drafts + 3, items: items.slice(0, 2) });
  for (const { id } of [asking, telling]) await api.post(`/api/runs/${id}/cancel`);
  expect(await api.get("/api/inbox?limit=0")).toEqual({ total: drafts + 1, items: [] });
});

describe("skills", () => {
  const summaryPlugin = async () =>
    (await api.get("/api/plugins")).plugins.find(({ name }) => name === "file_summary");

  it("reports a malformed one with its file and cause", async () => {
    const file = path.join(env.RUNLENS_HOME, "skills", "broken", "SKILL.md");
    expect((await summaryPlugin()).skillProblems).toEqual([
      { name: "broken", file, message: expect.stringContaining("front matter") },
    ]);
    expect(await api.post("/api/runs", { plugin: "file_summary", input: {}, skill: "broken" })).toMatchObject(
      {
        status: 400,
        body: { error: { code: "invalid_skill", message: expect.stringContaining(file) } },
      },
    );
  });

  it("picks up a new one, with its goal and its files, and lets it go again", async () => {
    const text = skillText("risks", "metadata: {goal: List the risks.}", "See references/scale.md.");
    folderWith(
      { "skills/risks/SKILL.md": text, "skills/risks/references/scale.md": "From one to five." },
      env.RUNLENS_HOME,
    );
    const read = { calls: [["read_skill_file", { path: "references/scale.md" }]] };
    expect(await run([read], { skill: "risks", goal: null })).toMatchObject({
      planner: "stepwise",
      goal: "List the risks.",
      notes: [],
    });
    expect(lastRequest()).toMatch(/See references\/scale\.md\..*Goal: List the risks\..*From one to five\./);
    expect(await run([], { skill: "risks", goal: "My own" })).toMatchObject({ goal: "My own" });

    rmSync(path.join(env.RUNLENS_HOME, "skills", "risks"), { recursive: true });
    expect((await summaryPlugin()).skills.map(({ name }) => name)).toEqual(["summarize"]);
  });

  it("with the model turned off, sends nothing for a goal, and refuses a planner that would", async () => {
    const file = (await api.upload(feedbackCsv(), "reviews.csv")).body.id;
    const sent = model.requests.length;
    const request = { plugin: "feedbacklens", input: { file, useModel: false }, goal: "Why?" };
    expect((await api.post("/api/runs", { ...request, planner: "stepwise" })).status).toBe(400);
    expect(await api.ended((await api.post("/api/runs", request)).body.id)).toMatchObject({
      status: "succeeded",
      model: null,
      notes: expect.arrayContaining([expect.stringContaining("The goal was not used")]),
    });
    expect(model.requests).toHaveLength(sent);
  });

  it("with the model turned off, applies only the presets, and says so", async () => {
    const file = (await api.upload(feedbackCsv(), "reviews.csv")).body.id;
    const sent = model.requests.length;
    const input = { file, useModel: false, revenueWeight: 0 };
    const { body } = await api.post("/api/runs", { plugin: "feedbacklens", skill: "churn-reasons", input });
    expect(await api.ended(body.id)).toMatchObject({
      status: "succeeded",
      planner: "workflow",
      goal: null,
      input: { ratingWeight: 3, revenueWeight: 0 },
      notes: expect.arrayContaining([
        expect.stringContaining('The instructions of the skill "churn-reasons" were not used'),
        'The skill "churn-reasons" set ratingWeight to 3.',
      ]),
    });
    expect(model.requests).toHaveLength(sent);
  });
});
