import { expect, it, onTestFinished, vi } from "vitest";
import { neverAnswers, startScriptedModel } from "@/server/models/testing/scripted-model";
import { BACKENDS } from "@/server/store/testing/backends";
import { hasPostgres } from "@/server/store/testing/postgres";
import { apiOf, SUMMARISE } from "./testing/api";
import { scratchFolder, startServer } from "./testing/server";

async function setUp(backend) {
  const model = await startScriptedModel();
  const database = await backend.create();
  const env = { ...model.env, ...database.env, RUNLENS_HOME: scratchFolder() };
  const servers = [];
  onTestFinished(async () => {
    for (const server of servers) await server.stop("SIGKILL");
    await Promise.all([model.stop(), database.drop()]);
  });
  return {
    model,
    async serve() {
      servers.push(await startServer({ env }));
      return { ...servers.at(-1), api: apiOf(servers.at(-1)) };
    },
    untilModelHangs: () => vi.waitUntil(() => model.script.length === 0, 30_000),
  };
}
const typesOf = (events, prefix) => events.map(({ type }) => type).filter((type) => type.startsWith(prefix));

// On a Postgres server, the fault run does this and more.
it("the embedded database goes on from its last event after kill -9, and after a clean stop", async () => {
  const { model, serve, untilModelHangs } = await setUp(BACKENDS[0]);
  model.script.push(SUMMARISE[0], neverAnswers);
  const first = await serve();
  const id = await first.api.start({ goal: "Summarise" });
  await untilModelHangs();
  const { events: before } = await first.api.get(`/api/runs/${id}/events`);
  await first.stop("SIGKILL");

  model.script.push(SUMMARISE[1], neverAnswers);
  const second = await serve();
  await untilModelHangs();
  const stopped = await second.stop("SIGTERM");
  expect(stopped).toMatchObject({ code: 0, stderr: expect.not.stringContaining('"level":"error"') });

  model.script.push(SUMMARISE[2]);
  const { api } = await serve();
  expect(await api.ended(id)).toMatchObject({ status: "succeeded" });
  const { events } = await api.get(`/api/runs/${id}/events`);
  expect(events.slice(0, before.length)).toEqual(before);
  expect(typesOf(events, "run.").join(" ")).toBe(
    "run.created run.claimed run.claimed run.released run.claimed run.succeeded",
  );
  expect(typesOf(events, "tool.started")).toHaveLength(2);
  expect(model.requests[2].messages).toEqual(model.requests[1].messages);
});

it.skipIf(!hasPostgres)("two servers on one Postgres follow and cancel each other's runs", async () => {
  const { model, serve, untilModelHangs } = await setUp(BACKENDS[1]);
  model.script.push(neverAnswers);
  const owner = await serve();
  const id = await owner.api.start({ goal: "Summarise" });
  await untilModelHangs();

  const { api } = await serve();
  const following = owner.api.follow(id);
  expect((await api.post(`/api/runs/${id}/cancel`)).status).toBe(200);
  expect(typesOf(await following, "run.")).toEqual(["run.created", "run.claimed", "run.cancelled"]);
  await vi.waitUntil(() => model.requests[0].abandoned, 30_000);
});
