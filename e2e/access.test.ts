import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { cookieOf } from "./testing/accounts";
import { apiOf } from "./testing/api";
import { startServer } from "./testing/server";

let server;
beforeAll(async () => {
  server = await startServer({ env: { RUNLENS_TOKEN: "" } });
});
afterAll(() => server.stop());

const request = (route, init = {}) => fetch(`${server.url}${route}`, { redirect: "manual", ...init });
const signIn = async () => cookieOf(await fetch(server.signInLink, { redirect: "manual" }));

it("generates a token, keeps it private and never prints it", async () => {
  const file = path.join(server.home, "token");
  const token = readFileSync(file, "utf8").trim();
  expect(statSync(file).mode & 0o077).toBe(0);
  expect(server.output.stdout).not.toContain(token);
  expect((await apiOf({ url: server.url, token }).send("/api/plugins")).status).toBe(200);
});

it("signs in by the printed link, but not by an altered one", async () => {
  expect((await request("/api/runs", { headers: { cookie: await signIn() } })).status).toBe(200);
  const extended = await fetch(server.signInLink.replace("key=", "key=9"), { redirect: "manual" });
  expect([extended.headers.get("location"), cookieOf(extended)]).toEqual([
    "/sign-in?error=expired",
    undefined,
  ]);
});

it("does not take the link's key for a token", async () => {
  const token = new URL(server.signInLink).searchParams.get("key");
  expect((await apiOf({ url: server.url, token }).send("/api/runs")).status).toBe(401);
});

it("lets a cookie change things only from its own origin", async () => {
  const cookie = await signIn();
  const upload = async (headers) =>
    (await request("/api/files?name=a.txt", { method: "POST", body: "a", headers: { cookie, ...headers } }))
      .status;
  expect(await upload({ origin: server.url })).toBe(201);
  expect(await upload({ origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await upload({ origin: "null" })).toBe(403);
  expect(await upload({})).toBe(403);
});
