// A page that follows a run at 200 events a second: one that its own server carries out, and one that another process writes.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import { z } from "zod";
import { startCluster } from "@/e2e/testing/postgres-cluster";
import type { ApiClient } from "@/server/cli/api-client";
import { createStore } from "@/server/store";
import { openDatabase } from "@/server/store/database";
import { beat, HEARTBEAT_MS } from "@/server/store/roster";
import { ensureOwner } from "@/server/workbench/access";
import { MadeUpRun, turns } from "./inspector-journals";
import { framesDuring, seenOn, settled, signIn } from "./inspector-page";
import { withServer } from "./runlens";

const EVENTS_PER_SECOND = 200;
const SECONDS = 10;
const CALLS_PER_TURN = 4;
const EVENTS_PER_TURN = 2 + 2 * CALLS_PER_TURN;

const created = z.object({ id: z.string() });
const eventTimes = z.object({ events: z.array(z.object({ seq: z.int(), at: z.string() })) });

export type Live = Awaited<ReturnType<typeof follow>>;

/** Each delay runs from the event's own time, which is before its commit, to the frame that has it. */
async function follow(page: Page, api: ApiClient, id: string, write: () => Promise<void>) {
  await settled(page);
  const [after = 0] = (await seenOn(page)).counts.at(-1) ?? [];
  const frames = await framesDuring(page, () => write().then(() => sleep(1000)));
  const { events } = await api.get(`/api/runs/${id}/events?after=${after}&limit=10000`, eventTimes);
  const { counts } = await seenOn(page);
  const times = events.map(({ at }) => Date.parse(at));
  const delays = events.map(({ seq, at }) => {
    const shown = counts.find(([count]) => count >= seq);
    if (!shown) throw new Error(`Event ${seq} had not reached the page a second after the last.`);
    return shown[1] - Date.parse(at);
  });
  const followed = await page
    .getByRole("tree")
    .evaluate((pane) => pane.scrollHeight - pane.scrollTop - pane.clientHeight < 1);
  if (!followed) throw new Error("The timeline did not keep to its end.");
  await page.close();
  const rate = (1000 * events.length) / (Math.max(...times) - Math.min(...times));
  return { rate, delays: delays.sort((a, b) => a - b), frames };
}

/** A real run on the embedded database, paced by a model that only ever asks for more lines. */
export async function liveInOneProcess(browser: Browser): Promise<Live> {
  const turnCount = (SECONDS * EVENTS_PER_SECOND) / EVENTS_PER_TURN;
  const pacer = new EventTarget();
  let startedAt = 0;
  let turn = -1;
  const model = createServer(async (request, response) => {
    await once(request.resume(), "end");
    // The first turn starts the server's threads, and the second waits for the page.
    turn += 1;
    if (turn === 1) {
      pacer.dispatchEvent(new Event("ready"));
      await once(pacer, "go");
      startedAt = Date.now();
    }
    if (turn > turnCount) return void pacer.dispatchEvent(new Event("done"));
    await sleep(
      Math.max(0, startedAt + ((turn - 1) * EVENTS_PER_TURN * 1000) / EVENTS_PER_SECOND - Date.now()),
    );
    const read = { name: "read_text", arguments: '{"fromLine":1,"toLine":1}' };
    const tool_calls = Array.from({ length: CALLS_PER_TURN }, () => ({
      id: randomUUID(),
      type: "function",
      function: read,
    }));
    const choices = [
      { message: { role: "assistant", content: null, tool_calls }, finish_reason: "tool_calls" },
    ];
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices, usage: { prompt_tokens: 100, completion_tokens: 10 } }));
  });
  await once(model.listen(0, "127.0.0.1"), "listening");
  const env = {
    RUNLENS_MODEL: "made-up",
    OPENAI_BASE_URL: `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`,
    OPENAI_API_KEY: "none",
  };
  const next = (name: string) => once(pacer, name, { signal: AbortSignal.timeout(60_000) });
  return withServer(
    async ({ api, signInLink }) => {
      const open = await signIn(browser, signInLink);
      const file = (await api.post("/api/files?name=notes.md", new Blob(["# Notes\n"]), created)).id;
      const limits = { maxIterations: 1000, maxToolCalls: 10_000 };
      const ready = next("ready");
      const { id } = await api.post(
        "/api/runs",
        { plugin: "file_summary", input: { file }, goal: "Read", limits },
        created,
      );
      await ready;
      return follow(await open(`/runs/${id}?tab=timeline`), api, id, async () => {
        pacer.dispatchEvent(new Event("go"));
        await next("done");
      });
    },
    undefined,
    env,
  ).finally(() => model.close().closeAllConnections());
}

/** On a Postgres server, with this process as the worker of a run that already has `events`. */
export async function liveAcrossProcesses(browser: Browser, events: number): Promise<Live> {
  const cluster = await startCluster();
  const db = await openDatabase({ url: cluster.url });
  const heart = setInterval(() => beat(db.pool, { id: "benchmark" }), HEARTBEAT_MS);
  try {
    const store = createStore(db);
    await Promise.all([ensureOwner(store), beat(db.pool, { id: "benchmark" })]);
    const run = await MadeUpRun.start(store, "benchmark");
    const source = turns();
    await run.fill(source, events, 0);
    async function write() {
      const startedAt = Date.now();
      // A worker commits a result together with the next start.
      for (let written = 0; written < SECONDS * EVENTS_PER_SECOND; written += 2) {
        await sleep(Math.max(0, startedAt + (written * 1000) / EVENTS_PER_SECOND - Date.now()));
        await run.append([source.next().value, source.next().value]);
      }
    }
    return await withServer(
      async ({ api, signInLink }) => {
        const open = await signIn(browser, signInLink);
        return follow(await open(`/runs/${run.id}?tab=timeline`), api, run.id, write);
      },
      undefined,
      { DATABASE_URL: cluster.url },
    );
  } finally {
    clearInterval(heart);
    await db.close();
    await cluster.stop();
  }
}
