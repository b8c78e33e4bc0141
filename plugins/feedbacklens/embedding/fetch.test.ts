import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "@/e2e/testing/server";
import { cachedModel } from "./cache";
import { ensureEmbedder } from "./fetch";
import { MODELS } from "./models";
import { openEmbedder } from "./open";
import { tinyModel } from "./testing/tiny-model";

const { model, published } = tinyModel();
const WEIGHTS = published["model.safetensors"];

/** Serves the tiny model as Hugging Face would, by a redirect and with ranges, unless `hub.fault` answers. */
async function startHub() {
  const server = createServer((request, response) => {
    const name = path.basename(request.url);
    if (hub.fault && name in hub.fault) return hub.fault[name](response);
    if (request.url.startsWith("/test/tiny/resolve/abc123/"))
      return response.writeHead(302, { location: `/store/${name}` }).end();
    if (!request.url.startsWith("/store/")) return response.writeHead(404).end();
    const from = hub.ranges ? Number(/\d+/.exec(request.headers.range ?? "0")) : 0;
    hub.sent.push([name, from]);
    response.writeHead(from > 0 ? 206 : 200).end(published[name].subarray(from));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const places = {
    cache: scratchFolder(),
    endpoint: `http://127.0.0.1:${server.address().port}`,
    stallMs: 20_000,
    deadline: Number.POSITIVE_INFINITY,
  };
  const get = (more = {}, watcher = {}) =>
    cachedModel(
      model,
      { ...places, ...more },
      { signal: new AbortController().signal, progress() {}, ...watcher },
    );
  const hub = { places, get, sent: [], ranges: true, fault: null };
  return hub;
}

const sendPart = (response) => response.writeHead(200).write(WEIGHTS.subarray(0, 1000));

async function expectUsable(folder) {
  const embedder = await openEmbedder({ name: model.name, family: "english", folder });
  const vectors = await embedder.embed(["login fails", "price high"]);
  expect([...(await embedder.nearest(vectors, vectors, 2)).indexes]).toEqual([0, 1, 1, 0]);
  await embedder.close();
}

describe("the cache", () => {
  it("downloads once for runs that start together, with progress, and keeps only what it needs", async () => {
    const hub = await startHub();
    const progress = vi.fn();
    const folders = await Promise.all([1, 2, 3].map(() => hub.get({}, { progress })));
    expect(new Set([...folders, await hub.get()]).size).toBe(1);
    expect(hub.sent).toHaveLength(2);
    expect(progress).toHaveBeenCalledWith("Downloading the embedding model, once (4 MB)", 1);
    expect(fs.readdirSync(path.dirname(folders[0]))).toEqual(["lock", path.basename(folders[0])]);
    await expectUsable(folders[0]);
  });

  it.each([
    ["was refused (HTTP 403)", (response) => response.writeHead(403).end()],
    ["could not be reached", (response) => response.destroy()],
    [
      "broke off",
      (response) => response.writeHead(200).write(WEIGHTS.subarray(0, 9), () => response.destroy()),
    ],
    ["stalled", () => {}],
    ["stalled", sendPart],
    ["checksum", (response) => response.end("<html>Sign in to this network</html>")],
    ["checksum", (response) => response.end(Buffer.from(WEIGHTS).fill(7, 5000, 5001))],
    ["checksum", (response) => response.writeHead(200).write(Buffer.concat([Buffer.from("x"), WEIGHTS]))],
  ])("gives the reason for a bad download (%s, %#), and succeeds the next time", async (reason, fault) => {
    const hub = await startHub();
    hub.fault = { "model.safetensors": fault };
    await expect(hub.get(reason === "stalled" ? { stallMs: 500 } : {})).rejects.toThrow(reason);
    hub.fault = null;
    await expectUsable(await hub.get());
  });

  it.each([true, false])("carries on after a cancel, where the server takes ranges: %s", async (ranges) => {
    const hub = Object.assign(await startHub(), { ranges, fault: { "model.safetensors": sendPart } });
    const stop = new AbortController();
    const part =
      (published["tokenizer.json"].length + 1000) / (published["tokenizer.json"].length + WEIGHTS.length);
    const progress = (_, done) => done === part && stop.abort();
    await expect(hub.get({}, { signal: stop.signal, progress })).rejects.toThrow();
    hub.fault = null;
    await expectUsable(await hub.get());
    expect(hub.sent.slice(1)).toEqual([["model.safetensors", ranges ? 1000 : 0]]);
  });

  it("gives up a download that passes its deadline", async () => {
    await expect((await startHub()).get({ deadline: 0 })).rejects.toThrow("too slow");
  });

  it("makes a damaged model again", async () => {
    const hub = await startHub();
    fs.truncateSync(path.join(await hub.get(), "weights.bin"), 100);
    await expectUsable(await hub.get());
  });

  it("reads a named folder with no network, and names a file that is missing or another", async () => {
    const hub = await startHub();
    const models = scratchFolder();
    const file = (name) => path.join(models, "tiny", name);
    await expect(hub.get({ models })).rejects.toThrow("no readable tiny/tokenizer.json");
    fs.mkdirSync(file(""));
    fs.writeFileSync(file("tokenizer.json"), "{}");
    await expect(hub.get({ models })).rejects.toThrow("not that of revision abc123");
    for (const [name, bytes] of Object.entries(published)) fs.writeFileSync(file(name), bytes);
    await expectUsable(await hub.get({ models }));
    expect(hub.sent).toEqual([]);
    expect(fs.readdirSync(file(""))).toHaveLength(2);
  });
});

describe("ensureEmbedder", () => {
  afterEach(() => vi.unstubAllEnvs());

  async function ensure(settings = {}, watcher = {}, fault = null) {
    const hub = Object.assign(await startHub(), { fault });
    const { cache, endpoint } = hub.places;
    const all = {
      RUNLENS_CACHE: cache,
      HF_ENDPOINT: endpoint,
      RUNLENS_MODELS: "",
      RUNLENS_EMBEDDER: "",
      ...settings,
    };
    for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
    return ensureEmbedder("english", watcher);
  }

  it.each([
    [{}, "refused (HTTP 404)"],
    [{ RUNLENS_EMBEDDER: "off" }, "turned off"],
    [{ RUNLENS_MODELS: import.meta.dirname }, `${path.basename(MODELS.english.name)}/tokenizer.json`],
    [{ RUNLENS_CACHE: import.meta.filename }, "cache folder (ENOTDIR)"],
    [{ NODE_OPTIONS: "--no-addons" }, "could not be loaded"],
  ])("gives a reason in place of a failure (%#)", async (settings, reason) => {
    expect(await ensure(settings)).toEqual({ unavailable: expect.stringContaining(reason) });
  });

  it("rejects on a cancel, which is no reason to fall back", async () => {
    const stop = new AbortController();
    const fault = { "tokenizer.json": () => stop.abort(new Error("Cancelled")) };
    await expect(ensure({}, { signal: stop.signal }, fault)).rejects.toThrow("Cancelled");
  });
});
