// The runners' routes on a real database and real HTTP, without the seconds that Next takes to start.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer, json } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { quickDatabase } from "../../../e2e/testing/quick-database";
import { scratchFolder } from "../../../e2e/testing/server";
import { createStore } from "../../store";
import { openDatabase } from "../../store/database";
import { ensureOwner } from "../../workbench/access";
import { Runners } from "../../workbench/runners";
import { Checkouts } from "../checkouts";
import { Repositories } from "../repositories";
import { serveTurns } from "../runner";
import { ServerClient } from "../runner/client";
import { nativeOnRunner } from "../runner/native";
import { remoteRuntime } from "../runtimes/remote";
import { createSandbox } from "../sandbox";

const NAMES = ["one", "two"];

/** A server that knows the runners `one` and `two`. */
export async function startRunnerServer() {
  const { DATABASE_URL: databaseUrl } = await quickDatabase();
  const store = createStore(
    await openDatabase(databaseUrl ? { url: databaseUrl } : { folder: `${scratchFolder()}/db` }),
  );
  await ensureOwner(store);
  const runners = new Runners(
    store.runnerRelay,
    NAMES.map((name) => ({ name, variable: "", token: `token-${name}` })),
  );

  async function answer(request) {
    const runner = runners.admit({ headers: new Headers(request.headers) });
    const [id, part] = request.url.split("/").slice(4);
    if (part) return buffer(await runners.workspace(runner, id));
    const body = await json(request);
    return JSON.stringify(await (id ? runners.post(runner, id, body) : runners.ask(runner, body)));
  }
  const server = createServer((request, response) =>
    answer(request).then(
      (body) => (self.losesAnswerTo(request.url) ? response.destroy() : response.end(body)),
      ({ status = 500, code, message }) =>
        response.writeHead(status).end(JSON.stringify({ error: { code, message } })),
    ),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as any).port}`;
  const run = {
    projectId: "default",
    authorId: "owner",
    plugin: "code_change",
    planner: "agent",
    requestHash: "",
  };

  const self = {
    store,
    losesAnswerTo: (_path: string) => false,
    newRun: async () => (await store.prisma.run.create({ data: run })).id,
    remote: (waits = {}) =>
      remoteRuntime(store.runnerRelay, NAMES, {
        connectMs: 60_000,
        silenceMs: 60_000,
        stopMs: 30_000,
        ...waits,
      }),
    client: (name = "one") => new ServerClient(url, `token-${name}`),

    /** Resolves once a runner in this process has offered that provider. */
    async connect(runtime, home = scratchFolder(), hosts = []) {
      const checkouts = new Checkouts(home, createSandbox({ hidden: [home] }), new Repositories({}, home));
      const stopping = new AbortController();
      const lines: string[] = [];
      const say = (line) => lines.push(line);
      const serving = serveTurns(
        { client: self.client(), runtime, checkouts, hosts, places: 4, say },
        stopping.signal,
      );
      await Promise.race([serving, vi.waitUntil(() => lines.length > 0, { timeout: 60_000 })]);
      return {
        home,
        lines,
        stop() {
          stopping.abort();
          return serving;
        },
      };
    },

    async stop() {
      server.close().closeAllConnections();
      await store.db.close();
    },
  };
  return self;
}

/** For the conformance suite: `remote`, with a runner that runs `native` on this configuration's model. */
export async function nativeOnARunner(config) {
  const server = await startRunnerServer();
  const runner = await server.connect(
    nativeOnRunner(config.models),
    `${config.home}/runner`,
    config.file.repositories.shop.hosts,
  );
  onTestFinished(() => runner.stop().then(server.stop));
  const [remote, runId] = [server.remote(), await server.newRun()];
  // The suite's run is in memory, and a turn's row needs one in the database.
  return { ...remote, takeTurn: (turn, clone) => remote.takeTurn({ ...turn, runId }, clone) };
}
