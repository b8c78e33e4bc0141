import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "@/e2e/testing/server";
import { readSkillFiles } from "./files";
import { loadSkills } from "./load";
import { folderWith } from "./testing/folder";

const SKILL = `---
name: triage
description: 'Sort: by kind, 按类别'
allowed-tools: read write
---

# Triage

---
Go.
`;
const withLines = (lines: string) => SKILL.replace("allowed-tools: read write", lines);
const load = (content: string | Buffer) =>
  loadSkills(folderWith({ "triage/SKILL.md": content, ".DS_Store": "", "README.md": "Ours." }));

describe("a SKILL.md", () => {
  it.each([
    ["plain", SKILL],
    ["saved on Windows", `\uFEFF${SKILL.replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\uFEFF${SKILL}`, "utf16le")],
    ["in big-endian UTF-16", Buffer.from(`\uFEFF${SKILL}`, "utf16le").swap16()],
    ["after a blank line", `\n${SKILL}`],
    ["with an unquoted colon", SKILL.replaceAll("'", "")],
    ["with its tools as a list", SKILL.replace("read write", "[read, write]")],
    ["with commas", SKILL.replace("read write", "read, write")],
    [
      "with another agent's fields",
      withLines("allowed-tools: read write\nhooks: {a: [1]}\nmetadata: {x: {y: 1}}"),
    ],
  ])("is read: %s", (_, content) => {
    expect(load(content)).toMatchObject({
      problems: [],
      skills: [
        {
          name: "triage",
          description: "Sort: by kind, 按类别",
          allowedTools: ["read", "write"],
          instructions: "# Triage\n\n---\nGo.",
        },
      ],
    });
  });

  it("gives its optional fields, each as the text that was typed", () => {
    const lines = `license: MIT
compatibility: Needs dates
allowed-tools: Bash(git add:*) Read
metadata:
  plugin: feedbacklens
  goal: Answer this: why?
  input.sheet: 1.10`;
    expect(load(withLines(lines)).skills[0]).toMatchObject({
      license: "MIT",
      compatibility: "Needs dates",
      allowedTools: ["Bash(git add:*)", "Read"],
      plugin: "feedbacklens",
      goal: "Answer this: why?",
      presets: { sheet: "1.10" },
    });
  });

  it.each(["", "allowed-tools:\nmetadata:"])("takes no tool away with %j", (lines) => {
    expect(load(withLines(lines)).skills[0].allowedTools).toBeNull();
  });

  it.each([
    ["# Triage", "front matter"],
    ["", "front matter"],
    [SKILL.replace("name: triage", "name: other"), "must be that of its folder"],
    [SKILL.replace("name: triage", "name: Triage"), "name must be small letters"],
    [SKILL.replace("description", "about"), "description is required"],
    [SKILL.replace("'Sort: by kind, 按类别'", "x".repeat(1025)), "description must be at most 1,024"],
    [withLines("name: again"), "line 4"],
    [withLines("metadata:\n  input:\n    sheet: May"), "input.NAME"],
    [withLines("metadata:\nplugin: feedbacklens"), "plugin belongs under"],
    [SKILL + "x".repeat(200_000), "larger than 128 KB"],
  ])("is reported with its file and cause when malformed, case %#", (content, cause) => {
    expect(load(content)).toEqual({
      skills: [],
      problems: [
        {
          name: "triage",
          file: expect.stringMatching(/triage.SKILL\.md$/),
          message: expect.stringContaining(cause),
        },
      ],
    });
  });

  it("never keeps another skill from loading, whatever it holds", () => {
    const folder = folderWith({ "triage/SKILL.md": SKILL, "other/SKILL.md": "" });
    const pieces = fc.constantFrom(
      "name: other\n",
      "description: ",
      "metadata:\n  ",
      "&a ",
      "*a",
      "[",
      "\n",
      ": ",
    );
    const frontMatter = fc
      .array(fc.oneof(pieces, fc.string()))
      .map((parts) => `---\n${parts.join("")}\n---\n`);
    fc.assert(
      fc.property(fc.oneof(frontMatter, fc.uint8Array()), (content) => {
        writeFileSync(path.join(folder, "other", "SKILL.md"), content);
        const { skills, problems } = loadSkills(folder);
        expect([...problems, ...skills].map(({ name }) => name)).toEqual(["other", "triage"]);
      }),
    );
  });
});

describe("a folder of skills", () => {
  it("need not exist", () => {
    expect(loadSkills(path.join(scratchFolder(), "absent"))).toEqual({ skills: [], problems: [] });
  });

  it("says where a SKILL.md is misnamed or misplaced", () => {
    const { problems } = loadSkills(folderWith({ "triage/SKILL.md.txt": SKILL, "SKILL.md": SKILL }));
    expect(problems.map(({ message }) => message)).toEqual([
      "The folder has no file of this name.",
      expect.stringContaining("Move that into a folder"),
    ]);
  });

  it("may link to a skill's folder, but a skill may not link out of its own", () => {
    const elsewhere = folderWith({ "kept/SKILL.md": SKILL });
    const folder = scratchFolder();
    symlinkSync(path.join(elsewhere, "kept"), path.join(folder, "triage"));
    mkdirSync(path.join(folder, "leaky"));
    symlinkSync(path.join(elsewhere, "kept", "SKILL.md"), path.join(folder, "leaky", "SKILL.md"));
    expect(loadSkills(folder)).toMatchObject({
      skills: [{ name: "triage" }],
      problems: [{ name: "leaky", message: expect.stringContaining("leads out of") }],
    });
  });
});

describe("a skill's files", () => {
  it("are its own texts, and nothing hidden, binary, large or elsewhere", () => {
    const root = folderWith({
      "triage/SKILL.md": SKILL,
      "triage/.env": "KEY=1",
      "triage/references/terms.md": Buffer.from("\uFEFFTerms\r\n", "utf16le"),
      "triage/scripts/count.py": "print(1)",
      "triage/assets/logo.png": Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"),
      "triage/large.txt": "x".repeat(200_000),
      "triage-private/secret.txt": "secret",
    });
    const folder = path.join(root, "triage");
    symlinkSync("references/terms.md", path.join(folder, "glossary.md"));
    symlinkSync("../triage-private/secret.txt", path.join(folder, "out.txt"));
    symlinkSync("../triage-private", path.join(folder, "out"));
    symlinkSync(".", path.join(folder, "loop"));
    expect(readSkillFiles(folder)).toEqual({
      files: { "glossary.md": "Terms\n", "references/terms.md": "Terms\n", "scripts/count.py": "print(1)" },
      leftOut: ["large.txt", "loop", "out", "out.txt", "assets/logo.png"],
    });
  });

  it.each([
    [8, 100_000, 5],
    [250, 1, 200],
  ])("are bounded: of %i files of %i bytes, %i are kept", (count, size, kept) => {
    const given = Array.from({ length: count }, (_, index) => [`${index}.txt`, "x".repeat(size)]);
    const { files, leftOut } = readSkillFiles(folderWith(Object.fromEntries(given)));
    expect([Object.keys(files).length, leftOut.length]).toEqual([kept, count - kept]);
  });
});
