import { afterAll, beforeAll, beforeEach, expect, it, vi } from "vitest";
import { startWebhook, WEBHOOK_SECRET } from "@/server/integrations/testing/webhook";
import { startScriptedModel } from "@/server/models/testing/scripted-model";
import { folderWith, skillText } from "@/server/runtime/skills/testing/folder";
import { addPerson } from "./testing/accounts";
import { apiOf, SUMMARISE } from "./testing/api";
import { startServer } from "./testing/server";
import { posting, teamEnv, waiting } from "./testing/team";

vi.setConfig({ testTimeout: 180_000 });

let model;
let webhook;
let env;
let server;
let api;
async function serve() {
  server = await startServer({ env });
  api = apiOf(server);
}
beforeAll(async () => {
  [model, webhook] = await Promise.all([startScriptedModel(), startWebhook()]);
  env = teamEnv(model, webhook);
  await serve();
});
beforeEach(() => void webhook.received.splice(0));
afterAll(() => Promise.all([server.stop(), model.stop(), webhook.stop()]));

const posted = () => webhook.received.map(({ text }) => text);
const toldOfFirstCall = () => model.requests.at(-1).messages.find(({ role }) => role === "tool").content;
const answer = (id, given) => api.post(`/api/runs/${id}/resume`, { answer: given });

function start(texts = ["It is late."], request = {}) {
  model.script.push(...texts.map(posting), ...SUMMARISE);
  return api.start({ goal: "Summarise, and tell the team", grants: ["post_message"], ...request });
}

it("takes a reviewer to allow a call, and streams no more of the run to someone who is removed", async () => {
  const [member, reviewer] = [await addPerson(server), await addPerson(server, { role: "reviewer" })];
  const id = await start();
  const { wait } = await waiting(api, id);
  const allow = (person) =>
    person.api.post(`/api/runs/${id}/resume`, { answer: { decision: "allow", seq: wait.seq } });
  expect((await allow(member)).status).toBe(403);

  const stream = member.api.stream(id);
  while ((await stream.next()).value.type !== "run.waiting");
  await api.raw(`/api/projects/default/members/${member.id}`, { method: "DELETE" });
  expect((await allow(reviewer)).status).toBe(200);
  expect((await api.ended(id)).status).toBe("succeeded");
  expect(await stream.next()).toMatchObject({ done: true });
});

it.each([
  ["without a grant", { grants: [] }, "no grant"],
  ["under a skill that leaves it out", { skill: "quiet" }, 'The skill "quiet" does not allow'],
  ["under a skill that lists it, without a grant", { skill: "chatty", grants: [] }, "no grant"],
])("neither offers nor makes the call %s", async (_, request, refusal) => {
  const tools = "allowed-tools: analyze_structure write_summary";
  folderWith(
    {
      "skills/quiet/SKILL.md": skillText("quiet", tools),
      "skills/chatty/SKILL.md": skillText("chatty", `${tools} post_message`),
    },
    env.RUNLENS_HOME,
  );
  expect(await api.ended(await start(undefined, request))).toMatchObject({ status: "succeeded" });
  expect(JSON.stringify(model.requests.at(-1).tools)).not.toContain("post_message");
  expect(toldOfFirstCall()).toContain(refusal);
  expect(posted()).toEqual([]);
});

it("posts only what was allowed or edited, and takes no answer that was meant for another call", async () => {
  const id = await start(["One", "Two", "Three"]);
  const { status, wait: first } = await waiting(api, id);
  expect({ status, ...first }).toMatchObject({
    status: "waiting_approval",
    description: "Post this message to team (#product), as plain text:\n\nOne",
    outcomeUnknown: false,
  });
  expect(posted()).toEqual([]);
  await answer(id, { decision: "allow", seq: first.seq });

  const { wait: second } = await waiting(api, id, first.seq);
  expect(await answer(id, { decision: "allow", seq: first.seq })).toMatchObject({
    status: 409,
    body: { error: { code: "stale_answer" } },
  });
  const edit = (destination) =>
    answer(id, { decision: "allow", seq: second.seq, arguments: { destination, text: "2" } });
  expect((await edit("elsewhere")).status).toBe(400);
  expect((await edit("team")).status).toBe(200);

  const { wait: third } = await waiting(api, id, second.seq);
  await answer(id, { decision: "deny", seq: third.seq, comment: "Enough." });
  expect(await api.ended(id)).toMatchObject({ status: "succeeded" });
  expect(posted()).toEqual(["One", "2"]);
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain("They said: Enough.");
});

it("shows the webhook's URL to nobody, even when the other side repeats it", async () => {
  webhook.script.push((response) => response.writeHead(404).end(`No ${webhook.url}`));
  const id = await start();
  await answer(id, { decision: "allow", seq: (await waiting(api, id)).wait.seq });
  await api.ended(id);
  expect(toldOfFirstCall()).toContain("answered 404");
  const paths = [`/api/runs/${id}/events`, "/api/plugins", "/api/workbench", "/api/settings"];
  const shown = [await Promise.all(paths.map(api.get)), model.requests, server.output];
  expect(JSON.stringify(shown)).not.toContain(WEBHOOK_SECRET);
});

it("keeps a wait over a restart, and never repeats unasked a call that kill -9 cut short", async () => {
  model.script.push(posting("It can wait."));
  const unanswered = await waiting(api, await api.start({ goal: "Tell the team", grants: ["post_message"] }));
  const id = await start();
  const { wait } = await waiting(api, id);

  webhook.script.push(() => {});
  await answer(id, { decision: "allow", seq: wait.seq });
  await vi.waitUntil(() => posted().length > 0, 60_000);
  await server.stop("SIGKILL");
  await serve();
  const { wait: again } = await waiting(api, id, wait.seq);
  expect(again).toMatchObject({ for: "approval", outcomeUnknown: true });

  await answer(id, { decision: "deny", seq: again.seq });
  expect(await api.ended(id)).toMatchObject({ status: "succeeded" });
  expect(toldOfFirstCall()).toContain("may or may not have taken effect");
  expect(posted()).toEqual(["It is late."]);
  expect((await api.get("/api/inbox")).items).toContainEqual(
    expect.objectContaining({ run: expect.objectContaining({ id: unanswered.id, wait: unanswered.wait }) }),
  );
});
