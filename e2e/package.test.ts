import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { inPackage } from "@/server/package-root";
import { apiOf, NOTES } from "./testing/api";
import { quickDatabase } from "./testing/quick-database";
import { runCommand, scratchFolder, startServer } from "./testing/server";
import { INHERITED_V8_FLAGS } from "./testing/v8-flags";

it("serves and runs when installed from its tarball, outside the checkout", {
  timeout: 480_000,
}, async () => {
  const cwd = scratchFolder();
  const npm = async (args, folder) =>
    expect(await runCommand(args, { command: ["npm"], cwd: folder })).toMatchObject({ code: 0 });
  await npm(["pack", "--ignore-scripts", "--silent", "--pack-destination", cwd], inPackage());
  const [tarball] = readdirSync(cwd);
  await npm(
    ["install", "--prefix", cwd, "--prefer-offline", "--no-audit", "--no-fund", path.join(cwd, tarball)],
    cwd,
  );

  const installed = {
    command: [path.join(cwd, "node_modules", ".bin", "runlens")],
    cwd,
    env: { RUNLENS_HOME: scratchFolder() },
  };
  writeFileSync(path.join(cwd, "notes.md"), NOTES);
  // With V8's defaults, much of a first start's CPU goes on optimising the database.
  const tuned = { ...installed, command: [process.execPath, ...INHERITED_V8_FLAGS, ...installed.command] };
  expect(await runCommand(["run", "file_summary", "notes.md", "--out", "out"], tuned)).toMatchObject({
    code: 0,
  });
  expect(await runCommand(["verify", "out", "--source", "notes.md"], installed)).toMatchObject({ code: 0 });

  const server = await startServer({ ...installed, env: { ...installed.env, ...(await quickDatabase()) } });
  const api = apiOf(server);
  expect((await api.post("/api/plugins/feedbacklens/sample")).body).toMatchObject({ id: expect.any(String) });
  const rows = readFileSync(inPackage("plugins/feedbacklens/sample/sample-feedback.csv"), "utf8").split("\n");
  const id = await api.start({ plugin: "feedbacklens" }, rows.slice(0, 41).join("\n"), "feedback.csv");
  expect(await api.ended(id)).toMatchObject({ status: "succeeded", skill: "feedback-triage" });

  // Without ONNX Runtime the run would still succeed, by the lesser method.
  const { method } = await api.get(`/api/runs/${id}/documents/feedback_analysis.json`);
  expect(method).toMatchObject({ grouping: "meaning", fallback: null });

  const page = await (await fetch(`${server.url}/sign-in`)).text();
  const assets = page.match(/\/_next\/static\/[^"\\]+/g);
  expect(assets.length).toBeGreaterThan(0);
  for (const asset of new Set(assets))
    expect([asset, (await fetch(`${server.url}${asset}`)).status]).toEqual([asset, 200]);
  expect(await server.stop()).toMatchObject({ code: 0, stderr: "" });
});
