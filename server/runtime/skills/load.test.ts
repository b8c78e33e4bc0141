import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "@/e2e/testing/server";
import { loadSkills } from "./load";

const SKILL =
  "---\nname: triage\ndescription: 'Sort: by kind'\nallowed-tools: read write\n---\n\n# Triage\n\n---\nGo.\n";

function load(text: string) {
  const folder = scratchFolder();
  mkdirSync(path.join(folder, "triage"));
  writeFileSync(path.join(folder, "triage", "SKILL.md"), text);
  writeFileSync(path.join(folder, ".DS_Store"), "");
  return loadSkills(folder);
}

it.each([
  ["plain", SKILL],
  ["saved on Windows", `\uFEFF${SKILL.replaceAll("\n", "\r\n")}`],
  ["with its tools as a list", SKILL.replace("read write", "[read, write]")],
])("reads a skill: %s", (_, text) => {
  expect(load(text)).toEqual([
    {
      name: "triage",
      description: "Sort: by kind",
      allowedTools: ["read", "write"],
      instructions: "# Triage\n\n---\nGo.",
    },
  ]);
});

it("leaves every tool available when none is listed", () => {
  expect(load(SKILL.replace("allowed-tools: read write\n", ""))[0].allowedTools).toBeNull();
});

it.each([
  ["# Triage", /front matter/],
  [SKILL.replace("name: triage", "name: other"), /must be that of its folder/],
  [SKILL.replace("description", "about"), /description/],
  [SKILL.replace("'Sort: by kind'", "[unclosed"), /line \d/],
])("names the file and the fault in malformed skill %#", (text, fault) => {
  expect(() => load(text)).toThrow(/SKILL\.md: /);
  expect(() => load(text)).toThrow(fault);
});

it("finds none in a folder that does not exist", () => {
  expect(loadSkills(path.join(scratchFolder(), "absent"))).toEqual([]);
});
