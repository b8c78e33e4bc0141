import { describe, expect, it } from "vitest";
import { codeChange } from "@/plugins/code_change";
import { techDesign } from "@/plugins/tech_design";
import { memoryRun } from "../../runtime/testing/memory-runtime";
import { noSandbox, testCheckouts } from "../testing/repository";

const FILES = {
  "src/cart.js": "export const total = 1;\nexport const tax = 1;\n",
  "dos.txt": Buffer.from("caf\xe9\r\none\r\ntwo\r\n", "latin1"),
  "long.txt": Array.from({ length: 450 }, (_, index) => `line ${index + 1}\n`).join(""),
  "-odd name; x.md": "```\n# not a heading\n",
};

/** Has a model make these calls, one a turn, and gives what it read back. A function is something to do between two. */
async function play(plugin, capabilities, calls, settings = {}) {
  const { checkouts, repositories, commit } = testCheckouts(FILES, settings);
  let results = [];
  const provider = {
    async complete({ messages }) {
      results = messages.filter(({ role }) => role === "tool").map(({ text }) => text);
      if (typeof calls[0] === "function") await calls.shift()(checkouts);
      const next = calls
        .splice(0, 1)
        .map(([tool, args]) => ({ id: "", tool, arguments: JSON.stringify(args) }));
      return { text: "", calls: next, cutOff: false, usage: null };
    },
  };
  const run = memoryRun({
    plugin,
    provider,
    source: { name: "shop.json", bytes: Buffer.from(JSON.stringify(await repositories.listing("shop"))) },
    input: { kind: "bug", title: "Total", description: "", quotes: [], design: "# Design", requests: [] },
    assignment: {
      ...{ target: { kind: "requirement", id: "r" }, employee: { id: "e", name: "Fixer", duty: "Fix." } },
      ...{ taskType: plugin.name, repository: "shop", commit, required: [], capabilities },
      ...{ runtime: "native", routing: [] },
    },
    withWorkplace: (request, work) => checkouts.withClone(request, work),
  });
  await run.advance();
  return { ...run, results };
}

describe.skipIf(noSandbox)("the native runtime's tools", () => {
  it("read a repository, offer a reader nothing else, and cut what a design cites", async () => {
    const markdown = "# Fix\n## Approach\n`src/cart.js:2` `-odd name; x.md:1-2`\n## Changes\n## Risks";
    const { results, state, files } = await play(
      techDesign,
      ["read_code"],
      [
        ["list_files", { path: "*.txt" }],
        ["search_code", { pattern: "ta(x|l) =", path: "src" }],
        ["search_code", { pattern: "--absent" }],
        ["read_file", { path: "long.txt" }],
        ["read_file", { path: "long.txt", fromLine: 500 }],
        ["read_file", { path: "$(id)" }],
        ["write_file", { path: "a", content: "" }],
        ["write_design", { markdown }],
      ],
    );
    expect(results).toEqual([
      "dos.txt\nlong.txt\n",
      "src/cart.js:1:export const total = 1;\nsrc/cart.js:2:export const tax = 1;\n",
      "No line matches.",
      expect.stringMatching(/^1: line 1\n.*400: line 400\n\(The file goes on. Read on from line 401.\)\n$/s),
      "(The file has 450 lines.)\n",
      expect.stringMatching(/\$\(id\): No such file/),
      expect.stringContaining('There is no tool "write_file"'),
      "Written.",
    ]);
    expect(state().status).toBe("succeeded");
    expect(files()["cited_code.md"]).toContain("## src/cart.js:2\n\n        2  export const tax = 1;\n");
    expect(files()["cited_code.md"]).toContain("\n        1  ```\n        2  # not a heading\n");
  });

  it("change it byte for byte, go on after the clone is lost, and hand in only what passes the check", async () => {
    const summary = "Done.\n\n## Remaining risks\nNone.";
    const { results, state, files, bytes } = await play(
      codeChange,
      ["read_code", "write_code", "run_commands"],
      [
        ["submit_change", { summary }],
        ["edit_file", { path: "src/cart.js", oldText: "= 1", newText: "= 2" }],
        ["edit_file", { path: "dos.txt", oldText: "one\ntwo", newText: "$&\n2" }],
        ["delete_file", { path: "-odd name; x.md" }],
        ["submit_change", { summary }],
        (checkouts) => checkouts.reclaim(async () => []),
        ["write_file", { path: "new/ok", content: "价" }],
        ["run_command", { command: "yes a line of forty letters, or thereabouts | head -c 17000000 > big" }],
        ["run_command", { command: "ls; exit 3" }],
        ["submit_change", { summary }],
      ],
      { check: "cat new/ok && ls $PWD/new/ok" },
    );
    expect(results).toEqual([
      expect.stringContaining("No file differs"),
      expect.stringContaining("more than once"),
      "Replaced.",
      "Removed.",
      expect.stringMatching(/exited with 1. It also fails without the change.*No such file/s),
      "Written.",
      expect.stringMatching(/is undone.*larger than 16 MB/),
      "Exit code 3.\ndos.txt\nlong.txt\nnew\nsrc\n",
      "Handed in. The check passed.",
    ]);
    expect(state().status).toBe("succeeded");
    expect(Buffer.from(bytes()["change.patch"]).toString("latin1")).toContain(
      " caf\xe9\r\n-one\r\n-two\r\n+$&\r\n+2\r\n",
    );
    expect(JSON.parse(files()["test_evidence.json"]).check).toMatchObject({
      exitCode: 0,
      output: "价new/ok\n",
    });
    expect(files()["summary.md"]).toBe(`# Total\n\n${summary}\n`);
  });

  it("lose no edit that comes after the hand-in", async () => {
    const summary = "## Remaining risks\nNone.";
    const write = (path) => ["write_file", { path, content: "" }];
    const calls = [write("first"), ["submit_change", { summary }], write("second")];
    const { state } = await play(codeChange, ["read_code", "write_code"], calls);
    expect(state().failure.message).toContain(
      "change.patch: The files have changed since this was handed in.",
    );
  });
});
