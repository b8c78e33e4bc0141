// Optional: set TEST_GGUF. A small model may well fail a task, but the run must end cleanly and honestly.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { inPackage } from "@/server/package-root";
import { totalTokens } from "@/server/runtime/events";
import { apiOf, NOTES } from "./testing/api";
import { runCommand, scratchFolder, startServer } from "./testing/server";

const CONTEXT_TOKENS = 8192;
const LIMITS = { maxIterations: 6, maxTokens: 40_000, timeoutMs: 600_000 };
/** The ways to fail that are the model's fault, and not ours. */
const CLEAN_ENDINGS = [
  "verification_failed",
  "limit_exceeded",
  "timeout",
  "model_stuck",
  "model_output_limit",
];

const sample = readFileSync(inPackage("plugins", "feedbacklens", "sample", "sample-feedback.csv"), "utf8");
const SOURCES = {
  file_summary: { name: "notes.md", text: NOTES },
  feedbacklens: { name: "feedback.csv", text: `${sample.split("\n").slice(0, 31).join("\n")}\n` },
};

/** On a port of its own choosing, which it prints once the model is loaded. */
async function startLlama(gguf: string) {
  const options = [
    "--host",
    "127.0.0.1",
    "--port",
    "0",
    "--ctx-size",
    `${CONTEXT_TOKENS}`,
    "--parallel",
    "1",
  ];
  const child = spawn("llama-server", ["--model", gguf, "--jinja", "--seed", "1", "--offline", ...options]);
  let log = "";
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        log += text;
        const [, address] = /listening on (http:\S+)\n/.exec(log) ?? [];
        if (address) resolve(address);
      });
    }
    child.on("error", reject).on("exit", () => reject(new Error(`llama-server ended:\n${log}`)));
  });
  return { url, stop: () => child.kill("SIGKILL") && once(child, "exit") };
}

describe.skipIf(!process.env.TEST_GGUF)("a real model, served by llama.cpp", { timeout: 900_000 }, () => {
  let llama;
  let server;
  beforeAll(async () => {
    llama = await startLlama(process.env.TEST_GGUF);
    const home = scratchFolder();
    const models = { small: { contextTokens: CONTEXT_TOKENS, maxOutputTokens: 400 } };
    const local = { profile: "llamacpp", baseUrl: `${llama.url}/v1`, models };
    writeFileSync(
      path.join(home, "config.json"),
      JSON.stringify({ providers: { local }, defaultModel: "local/small" }),
    );
    server = await startServer({ env: { RUNLENS_HOME: home } });
  }, 300_000);
  afterAll(() => Promise.all([server?.stop(), llama?.stop()]));

  it.each([
    ["file_summary", "stepwise"],
    ["file_summary", "plan_first"],
    ["file_summary", "parallel"],
    ["feedbacklens", "workflow"],
    ["feedbacklens", "stepwise"],
  ])("ends %s under %s cleanly, and never as a false success", async (plugin, planner) => {
    const api = apiOf(server);
    const { name, text } = SOURCES[plugin];
    const goal = planner === "workflow" ? null : "What matters most here?";
    const id = await api.start({ plugin, planner, goal, limits: LIMITS, unattended: true }, text, name);
    const { status, error, notes } = await api.ended(id);
    const metrics = await api.get(`/api/runs/${id}/metrics`);
    console.log(plugin, planner, { status, error, notes, metrics });

    expect(metrics.outputTokens).toBeGreaterThan(0);
    expect(metrics.iterations).toBeLessThanOrEqual(LIMITS.maxIterations);
    expect(totalTokens(metrics)).toBeLessThanOrEqual(LIMITS.maxTokens);
    if (status === "succeeded") {
      const bundle = path.join(scratchFolder(), "run.zip");
      writeFileSync(bundle, Buffer.from(await (await api.raw(`/api/runs/${id}/bundle`)).arrayBuffer()));
      expect(await runCommand(["verify", bundle])).toMatchObject({ code: 0 });
    } else {
      expect(CLEAN_ENDINGS).toContain(error.code);
      const { documents } = await api.get(`/api/runs/${id}/documents`);
      expect(documents.filter(({ verified }) => verified)).toEqual([]);
    }
    expect(server.output.stderr).not.toMatch(/Error/);
  });
});
