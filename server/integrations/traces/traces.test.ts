import { expect, it, onTestFinished, vi } from "vitest";
import { configOf } from "../../config/testing/config-of";
import { log } from "../../log";
import { configureLog } from "../../log/configure";
import { neverAnswers, startScriptedModel } from "../../models/testing/scripted-model";
import { memoryRun } from "../../runtime/testing/memory-runtime";
import { notePlugin, SOURCE } from "../../runtime/testing/note-plugin";
import { DONE, echo, FINISH, play } from "../../runtime/testing/play";
import { openListWorkbench } from "../../workbench/testing/list-workbench";
import { openTraces } from ".";
import { startCollector } from "./testing/collector";

const CHAT = "  chat scripted";
const FINISHED = [CHAT, "  execute_tool count", "  execute_tool write", CHAT];
const MODEL = { provider: "default", name: "scripted", hostname: "test" };
const USAGE = { inputTokens: 10, cachedTokens: 90, outputTokens: 5, reasoningTokens: 2, estimated: false };
const explore = (...tasks) => ({
  calls: [["explore", { tasks: tasks.map((task) => ({ title: task, task })) }]],
});

const senderTo = ({ url }, journals, section = {}, env = {}) =>
  openTraces(configOf({ traces: { url, ...section } }, env).traces, journals);

/** Sends what the run's latest end calls for, from a new sender, as another worker would. */
async function send(run, collector, section = {}, env = {}) {
  const sender = await senderTo(collector, run.runtime, section, env);
  for (const [id, events] of run.journals) sender.runEnded(id, events.length);
  await sender.close(20_000);
  return collector;
}

/** A run with these events, for what is slow to bring about. */
function runWith(events: [string, object][]) {
  const run = memoryRun({ plugin: notePlugin().plugin, source: SOURCE, planner: "stepwise", model: MODEL });
  for (const [type, data] of events) run.add({ type, data } as any);
  return run;
}

const outsideTurn = (text): [string, object][] => [
  ["agent.started", { turn: 1, message: `${text}-told`, resumes: false }],
  ["agent.spent", { usage: USAGE }],
  ["agent.reported", { kind: "command", title: `${text}-command`, detail: `${text}-output`, failed: true }],
  ["agent.finished", { turn: 1, message: `${text}-said`, session: text, asks: null, calls: [] }],
];
const askingCall = (text): [string, object][] => [
  ["tool.started", { key: "c", tool: "count", effect: "write" }],
  ["question.started", { key: "q", call: "c", instructions: `${text}-rules`, material: `${text}-material` }],
  ["question.finished", { key: "q", text: `${text}-answer`, cutOff: false, usage: USAGE }],
  ["tool.finished", { key: "c", tool: "count", output: `${text}-result`, files: [], notes: [text] }],
];
const SUCCEEDED: [string, object] = ["run.succeeded", { digest: "" }];

it("sends an outside agent's work and a tool's questions, with usage as the conventions count it", async () => {
  const { tree, spans } = await send(
    runWith([...outsideTurn("a"), ...askingCall("a"), SUCCEEDED]),
    await startCollector(),
  );
  expect(tree()).toEqual([
    "invoke_agent notes",
    "  invoke_agent agent",
    "    chat scripted",
    "    execute_tool command !tool_error",
    "  execute_tool count",
    "    chat scripted",
  ]);
  expect(spans[0]).toMatchObject({
    kind: 3,
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "default",
    "gen_ai.request.model": "scripted",
    "gen_ai.conversation.id": "run",
    "gen_ai.usage.input_tokens": 100,
    "gen_ai.usage.cache_read.input_tokens": 90,
    "gen_ai.usage.output_tokens": 7,
    "gen_ai.usage.reasoning.output_tokens": 2,
  });
});

it("sends no text of a person or a model unless asked, and then only its start", async () => {
  const { run } = await play(
    [
      { text: "MARK-reply", calls: [["MARK-tool", { text: "MARK-arguments" }]] },
      echo(`MARK-long${"x".repeat(9000)}`),
      explore("MARK-task"),
      { text: "MARK-report" },
      { status: 400, body: { error: { message: "MARK-error" } } },
    ],
    { planner: "parallel", goal: "MARK-goal", source: { ...SOURCE, name: "MARK-file.txt" } },
  );
  const other = runWith([...outsideTurn("MARK"), ...askingCall("MARK"), SUCCEEDED]);
  const [bare, full] = [await startCollector(), await startCollector()];
  for (const each of [run, other]) {
    await send(each, bare);
    await send(each, full, { content: true });
  }

  expect(bare.spans).toHaveLength(full.spans.length);
  expect(bare.text()).toContain("execute_tool unknown");
  expect(bare.text()).not.toContain("MARK");
  const kinds =
    "reply tool arguments long task report error goal file told command output said rules material answer result";
  for (const kind of kinds.split(" ")) expect(full.text()).toContain(`MARK-${kind}`);
  expect(full.text()).toContain("x…");
  expect(full.text()).not.toContain("x".repeat(4000));
});

it("hangs child runs under the call that started them, once each", async () => {
  const { run } = await play([explore("a", "b"), DONE, DONE, ...FINISH], { planner: "parallel" });
  const { tree, spans } = await send(run, await startCollector());
  const child = ["    invoke_agent notes", "      chat scripted"];
  expect(tree()).toEqual([
    "invoke_agent notes",
    CHAT,
    "  execute_tool explore",
    ...child,
    ...child,
    ...FINISHED,
  ]);
  expect(spans).toHaveLength(tree().length);
  expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(1);
});

it("adds only what is new after a resume, to the same trace", async () => {
  const { run, goOn } = await play([echo(), ...FINISH], { limits: { maxIterations: 1 } });
  const collector = await send(run, await startCollector());
  await goOn({ limits: { maxIterations: 9 } });
  const { tree, spans } = await send(run, collector);
  expect(tree()).toEqual([
    "invoke_agent notes !limit_exceeded",
    CHAT,
    "  execute_tool echo",
    "  invoke_agent notes",
    ...FINISHED.map((line) => `  ${line}`),
  ]);
  expect(spans).toHaveLength(tree().length);
});

it("leaves out what a fork copied", async () => {
  const { run } = await play([echo(), ...FINISH, ...FINISH]);
  await run.fork(run.events.find(({ type }) => type === "tool.finished").seq);
  await run.advance();
  const { tree, spans } = await send(run, await startCollector());
  expect(tree()).toEqual(["invoke_agent notes", ...FINISHED]);
  expect(spans).toHaveLength(5);
});

it("shows what a crash cut short, and its repeat", async () => {
  const [call, question, ...ends] = askingCall("a");
  const error = { code: "model_interrupted", message: "" };
  const run = runWith([
    call,
    question,
    ["run.claimed", { worker: "next" }],
    ["question.failed", { key: "q", error, retryInMs: 0 }],
    call,
    question,
    ...ends,
    SUCCEEDED,
  ]);
  expect((await send(run, await startCollector())).tree().slice(1)).toEqual([
    "  execute_tool count !interrupted",
    "    chat scripted !model_interrupted",
    "  execute_tool count",
    "    chat scripted",
  ]);
});

it("hears of a run that a worker ends, and of one that a person cancels", async () => {
  const collector = await startCollector();
  const model = await startScriptedModel([neverAnswers]);
  onTestFinished(model.stop);
  const bench = await openListWorkbench(model.env, [], { onRunEnded: (id, seq) => sender.runEnded(id, seq) });
  onTestFinished(bench.close);
  const sender = await senderTo(collector, { log: bench.store.journal });
  const [ana] = await bench.team();
  await bench.draft(ana, { useModel: false }, { planner: "workflow" });
  await expect
    .poll(collector.tree, { timeout: 20_000 })
    .toEqual(["invoke_workflow list", "  execute_tool set"]);

  const file = (await bench.files.upload(ana, { name: "in.txt", body: [Buffer.from("text")] })).id;
  const { id } = await bench.launcher.start(
    ana,
    { plugin: "list", input: { file }, planner: "stepwise", goal: "List" },
    null,
  );
  bench.worker.serveOnly(id);
  await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(1);
  await bench.control.cancel(ana, id);
  await bench.control.cancel(ana, id);
  await bench.worker.stop();
  await sender.close(20_000);
  expect(collector.tree().slice(2)).toEqual(["invoke_agent list", "  chat scripted !interrupted"]);
  expect(collector.spans.at(-1)["runlens.run.status"]).toBe("cancelled");
});

it("takes its destination and headers from the file alone", async () => {
  const [ours, theirs] = [await startCollector(), await startCollector()];
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: theirs.url,
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: theirs.url,
    OTEL_EXPORTER_OTLP_HEADERS: "x-their-key=secret",
    OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const run = runWith([SUCCEEDED]);
  expect(await openTraces(configOf({}, env).traces, run.runtime)).toBeUndefined();

  const section = { headersEnv: { authorization: "KEY" } };
  expect(await senderTo(ours, run.runtime, section, env)).toBeUndefined();
  await send(run, ours, section, { ...env, KEY: "Basic c2VjcmV0" });
  expect(theirs.requests).toEqual([]);
  expect(ours.requests[0].headers.authorization).toBe("Basic c2VjcmV0");
  expect(ours.requests[0].headers).not.toHaveProperty("x-their-key");
  expect(process.env).toMatchObject(env);
});

it("keeps a header's value out of the log", () => {
  const traces = { url: "http://127.0.0.1/", headersEnv: { authorization: "KEY" } };
  configureLog({ ...configOf({ traces }, { KEY: "Basic c2VjcmV0" }), logLevel: "warn" });
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  log.warn("Refused c2VjcmV0");
  expect(write.mock.lastCall[0]).toContain("Refused [hidden]");
});

it("goes on after a refusal, holds one request for a silent collector, and cuts it on closing", async () => {
  let isCut = false;
  const collector = await startCollector((response) =>
    collector.requests.length === 1
      ? response.writeHead(400).end()
      : response.on("close", () => (isCut = true)),
  );
  const sender = await senderTo(collector, runWith([SUCCEEDED]).runtime);
  for (const count of [1, 2]) {
    sender.runEnded("run", 2);
    await expect.poll(() => collector.requests.length, { timeout: 20_000 }).toBe(count);
  }
  for (let more = 0; more < 100; more++) sender.runEnded("run", 2);
  await sender.close(20);
  await expect.poll(() => isCut).toBe(true);
  expect(collector.requests).toHaveLength(2);
});
