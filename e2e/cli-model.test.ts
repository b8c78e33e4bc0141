import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { startScriptedModel } from "@/server/models/testing/scripted-model";
import { explore, NOTES, SUMMARISE } from "./testing/api";
import { runCommand, scratchFolder, startServer } from "./testing/server";

vi.setConfig({ testTimeout: 240_000 });
const model = await startScriptedModel();
const env = { RUNLENS_HOME: scratchFolder(), ...model.env };
afterAll(model.stop);

function setUp(...script) {
  model.script.splice(0, Infinity, ...script);
  model.requests.length = 0;
  const [file, out] = [path.join(scratchFolder(), "notes.md"), scratchFolder()];
  writeFileSync(file, NOTES);
  const command = (...args: string[]) => runCommand(args, { env });
  const args = ["run", "file_summary", file, "--out", out, "--goal", "Sum up"];
  const run = (...options: string[]) => command(...args, ...options);
  const documents = () => JSON.parse(readFileSync(path.join(out, "manifest.json"), "utf8")).documents;
  return { out, command, run, documents };
}

it("runs a parallel run's children with no server up, on the model that it names", async () => {
  const { run } = setUp(explore("dates", "risks"), { text: "Friday." }, { text: "Late." }, ...SUMMARISE);
  expect(await run("--planner", "parallel", "--model", "default/scripted")).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/Child run \S+: dates\n.*Child run \S+: risks\n.*have ended.*Succeeded/s),
  });
  expect(model.requests[3].messages.at(-1).content).toMatch(/(?=.*Friday)(?=.*Late)/s);
});

it("stops at a limit, and prints a command that goes on from there", async () => {
  const { command, run, documents } = setUp(...SUMMARISE);
  const stopped = await run("--limit", "maxIterations=1", "--limit", "maxTokens=50000");
  expect(stopped.code).toBe(1);
  expect(documents()).toMatchObject([{ verified: false }]);

  const [, advice] = /^ {2}runlens (resume .*)$/m.exec(stopped.stderr);
  const resumed = await command(...advice.split(" "));
  expect(resumed).toMatchObject({ code: 0, stderr: expect.stringMatching(/Resumed\.\nTurn 2.*Succeeded/s) });
  expect(resumed.stderr).not.toContain("Turn 1");
  expect(documents()).toMatchObject([{ verified: true }, { verified: true }]);
  expect(model.requests).toHaveLength(3);
});

describe("beside a running server", () => {
  beforeAll(async () => {
    const server = await startServer({ env });
    return () => server.stop();
  });

  it("never waits for a person, and says what was assumed", async () => {
    const todos = [{ title: "Write it", status: "done" }];
    const { run } = setUp(
      { calls: [["write_todos", { todos }]] },
      { calls: [["ask_person", { question: "How long?", choices: ["Short"] }]] },
      ...SUMMARISE,
    );
    expect(await run("--planner", "plan_first")).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/To-dos: 1 of 1 done.*Note: .*How long\?.*"Short"/s),
    });
  });

  it("does not write a resumed run's documents over its source", async () => {
    const { out, command, run } = setUp(...SUMMARISE);
    const [, id] = /^Run (\S+)/m.exec((await run("--limit", "maxIterations=1")).stderr);
    const source = path.join(out, "summary.md");
    expect(existsSync(source)).toBe(false);
    writeFileSync(source, NOTES);
    expect(await command("resume", id, "--out", out, "--limit", "maxIterations=5")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("would replace the source"),
    });
    expect(readFileSync(source, "utf8")).toBe(NOTES);
  });

  it.each([
    ["--limit", "tokens=5", /NAME=NUMBER.*maxTokens/],
    ["--limit", "maxTokens=1,000", /NAME=NUMBER/],
    ["--limit", "maxCost=0.5", /needs prices/],
    ["--model", "scripted", /PROVIDER\/NAME/],
    ["--model", "other/a/b", /provider "other"/],
    ["--planner", "magic", /plan_first.*parallel/],
  ])("explains %s %s", async (option, value, message) => {
    expect(await setUp().run(option, value)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
  });
});
