import fs from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "@/e2e/testing/server";
import { configOf } from "../../config/testing/config-of";
import { outsideRuntimes } from "./outside";
import { writeHomeFiles } from "./program-home";

it("writes a program's settings in its home, whatever an earlier turn left there", async () => {
  const [home, outside] = [scratchFolder(), scratchFolder()];
  const kept = path.join(outside, "config");
  fs.writeFileSync(kept, "mine");
  fs.symlinkSync(outside, path.join(home, "folder"));
  fs.symlinkSync(kept, path.join(home, "link"));
  fs.symlinkSync(path.join(outside, "new"), path.join(home, "dangling"));
  fs.linkSync(kept, path.join(home, "hard"));
  fs.mkdirSync(path.join(home, "real/config/inner"), { recursive: true });
  fs.writeFileSync(path.join(home, "real/session"), "kept");

  const names = ["folder/config", "link", "dangling", "hard", "real/config"];
  await writeHomeFiles(home, Object.fromEntries(names.map((name) => [name, name])));
  const read = (name) => fs.readFileSync(path.join(home, name), "utf8");
  expect([...names, "real/session"].map(read)).toEqual([...names, "kept"]);
  expect([fs.readdirSync(outside), fs.readFileSync(kept, "utf8")]).toEqual([["config"], "mine"]);
});

it.each([
  [
    { command: ["no-such-codex"], apiKeyEnv: "THE_KEY" },
    /no-such-codex was not found.*npm install.*codex.command\.$/,
  ],
  [{ command: ["sh"], apiKeyEnv: "OTHER_KEY" }, /^Set OTHER_KEY in the environment/],
  [{ command: ["sh"] }, /^Set agents.codex.apiKeyEnv .* api.openai.com/],
])("says what the section %j lacks", async (section, words) => {
  const config = configOf({ agents: { codex: { model: "m", ...section } } }, { THE_KEY: "sk-1" });
  const status = await outsideRuntimes(config)
    .find(({ id }) => id === "codex")
    .status();
  expect([status.available, status.reason]).toEqual([false, expect.stringMatching(words)]);
});

it.each([
  [{ codex: null }, "agents.codex.model: is required"],
  [{ codex: { model: "m", apiKey: "sk-1" } }, "Secrets stay in the environment"],
  [{ codex: { model: "m", command: ["./bin/codex"] } }, "agents.codex.command: must begin with"],
  [{ acp: { model: "m", command: ["agent"] } }, "agents.acp: needs a preset"],
  [{ acp: { model: "m", preset: "gemini", files: { "../x": "" } } }, "must be a path under the home folder"],
  [{ acp: { model: "m", preset: "gemini", files: { "/x": "" } } }, "must be a path under the home folder"],
])("refuses the section %j", (agents, words) => {
  expect(() => configOf({ agents })).toThrow(words);
});
