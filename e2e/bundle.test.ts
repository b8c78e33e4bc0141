import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ZipFile } from "yazl";
import { openResult } from "@/server/cli/result-files";
import { sha256 } from "@/server/runtime/hash";
import { digestOf } from "@/server/runtime/manifest";
import { apiOf, NOTES } from "./testing/api";
import { quickDatabase } from "./testing/quick-database";
import { runCommand, scratchFolder, startServer } from "./testing/server";

// Long enough that what the run reads of it is kept as a blob.
const SOURCE =
  NOTES + "One more line of the plan, which goes on for a good while before it ends.\n".repeat(300);
const NAMES = [
  "manifest.json",
  "summary.md",
  "document_analysis.json",
  "source/__计划_.md",
  "journal/events.jsonl",
];

let server, api, bundle;
function save(bytes) {
  const file = path.join(scratchFolder(), "bundle.zip");
  writeFileSync(file, bytes);
  return file;
}
async function bundleOf(content) {
  const id = await api.start({}, content, "../计划?.md");
  await api.ended(id);
  return save(Buffer.from(await (await api.raw(`/api/runs/${id}/bundle`)).arrayBuffer()));
}
async function repacked(edit, folder = "") {
  const files = await openResult(bundle);
  const texts = Object.fromEntries(
    await Promise.all(NAMES.map(async (name) => [name, String(await files.read(name))])),
  );
  const zip = new ZipFile();
  for (const [name, text] of edit(texts) ?? Object.entries(texts))
    zip.addBuffer(Buffer.from(text), folder + name);
  zip.end();
  return save(await buffer(zip.outputStream));
}
const verify = (file) => runCommand(["verify", file]);

beforeAll(async () => {
  server = await startServer({ env: await quickDatabase() });
  api = apiOf(server);
  bundle = await bundleOf(SOURCE);
});
afterAll(() => server.stop());

it("holds the documents, the source under a safe name, and the journal with its blobs", async () => {
  const files = await openResult(bundle);
  expect(String(await files.read(NAMES[3]))).toBe(SOURCE);
  const events = String(await files.read(NAMES[4]))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const { output } = events.find(
    ({ type, data }) => type === "tool.finished" && data.tool === "read_text",
  ).data;
  expect(sha256(await files.read(`journal/${output.sha256}`))).toBe(output.sha256);
  expect(await verify(bundle)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(events.at(-1).data.digest),
  });
});

it("still verifies when packed again inside a folder", async () => {
  expect((await verify(await repacked(() => {}, "run/"))).code).toBe(0);
});

it("catches a changed document even when the manifest was redone to match", async () => {
  const file = await repacked((texts) => {
    texts["summary.md"] += "\nAll is well.";
    const manifest = JSON.parse(texts["manifest.json"]);
    for (const document of manifest.documents) document.sha256 = sha256(texts[document.path]);
    texts["manifest.json"] = JSON.stringify({ ...manifest, digest: digestOf(manifest.documents) });
  });
  expect(await verify(file)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("succeeded with other documents"),
  });
});

it("does not pass the bundle of a run that failed", async () => {
  expect(await verify(await bundleOf(" \n"))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("did not succeed"),
  });
});

it("names what is wrong with a zip that is cut short or holds a file twice", async () => {
  expect(await verify(save(readFileSync(bundle).subarray(0, 500)))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not a whole zip"),
  });
  const twice = await repacked((texts) => [...Object.entries(texts), ["summary.md", "# Other"]]);
  expect(await verify(twice)).toMatchObject({ code: 1, stderr: expect.stringContaining("summary.md twice") });
});
