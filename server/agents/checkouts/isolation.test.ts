// Each thing that a task is kept from is also done where it is allowed, so the command itself is known to work.
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { atCleanUp, scratchFolder } from "@/e2e/testing/server";
import { createSandbox } from "../sandbox";
import { resultOf } from "../sandbox/output";
import { noSandbox, testCheckouts } from "../testing/repository";
import { Checkouts } from ".";
import { openNetwork } from "./proxy";

const READ_ONLY = ["read_code", "run_commands"];

async function serve(address = { host: "127.0.0.1", port: 0 }) {
  const heard = [];
  const server = http.createServer((request, response) => response.end(`[${heard.push(request.url)}]`));
  await once(server.listen(address), "listening");
  atCleanUp(() => server.close());
  return { heard, port: server.address().port };
}

/** A shell command that asks each address for a page, by way of the proxy if it is given a `url`. */
const ask = (...addresses) =>
  `'${process.execPath}' -e 'for (const { url, ...to } of ${JSON.stringify(addresses)}) http.get({
    host: "127.0.0.1", agent: false, ...to, ...(url && { path: url, port: process.env.HTTP_PROXY?.split(":")[2] ?? to.port })
  }, (reply) => reply.resume()).on("error", () => {})'`;

describe.skipIf(noSandbox)("a read-only task", () => {
  let made;
  beforeAll(() => {
    made = testCheckouts({ "a.txt": "[code]", "b.txt": "" });
  });

  it("cannot write", async () => {
    const outside = scratchFolder();
    const script = `echo x >> a.txt; rm b.txt; touch new; chmod +x a.txt; touch ${outside}/new ../new`;
    const changes = (runId, capabilities) =>
      made.checkouts.withClone(made.request({ runId, capabilities }), async (clone) => {
        await clone.run(["sh", "-c", script]);
        expect(fs.existsSync(path.join(clone.folder, "../new"))).toBe(false);
        const file = path.join(clone.folder, "a.txt");
        return [fs.readdirSync(clone.folder), fs.readFileSync(file, "utf8"), fs.statSync(file).mode & 0o100];
      });
    expect(await changes("reader", READ_ONLY)).toEqual([[".git", "a.txt", "b.txt"], "[code]", 0]);
    expect(await changes("writer", ["write_code"])).toEqual([[".git", "a.txt", "new"], "[code]x\n", 0o100]);
    expect(fs.readdirSync(outside)).toEqual([]);
  });

  it("cannot read outside its workspace", async () => {
    const outside = scratchFolder();
    const files = {
      outside: `${outside}/file`,
      token: `${made.home}/token`,
      other: `${made.home}/checkouts/other/file`,
    };
    for (const [name, file] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, `[${name}]`);
    }
    const script = `ln -sf ${files.outside} ~/link; cat a.txt ${Object.values(files).join(" ")} ~/link 2>/dev/null`;
    const seenWith = (sandbox) =>
      new Checkouts(made.home, sandbox, made.repositories).withClone(
        made.request({ runId: "reader", capabilities: READ_ONLY }),
        async (clone) => (await clone.run(["sh", "-c", script])).output,
      );
    expect(await seenWith(made.sandbox)).toBe("[code]");
    expect(await seenWith(createSandbox({ readable: [outside, made.home] }))).toBe(
      "[code][outside][token][other][outside]",
    );
  });

  it("cannot reach another port, or a socket", async () => {
    const socketPath = path.join(scratchFolder(), "socket");
    const servers = [await serve(), await serve(), await serve({ path: socketPath })];
    const [model, other] = servers;
    const command = ["sh", "-c", ask({ port: model.port }, { port: other.port }, { socketPath })];
    await made.checkouts.withClone(
      made.request({ runId: "reader", capabilities: READ_ONLY }),
      async (clone) => {
        const heardWith = async (reaches) => {
          await resultOf(await clone.start({ command, env: {}, reaches }));
          return servers.map(({ heard }) => heard.splice(0).length);
        };
        expect(await heardWith([])).toEqual([0, 0, 0]);
        expect(await heardWith([model.port])).toEqual([1, 0, 0]);
        expect(await heardWith([model.port, other.port])).toEqual([1, 1, 0]);
      },
    );
  });
});

describe("a repository's hosts", () => {
  it.skipIf(noSandbox)(
    "are reached by the check and by a task with the network, and no others are",
    async () => {
      const [listed, other] = [await serve(), await serve()];
      const check = ask(
        ...[listed, other].flatMap(({ port }) => [{ port }, { port, url: `http://127.0.0.1:${port}/` }]),
      );
      const { checkouts, request } = testCheckouts({}, { check, hosts: [`127.0.0.1:${listed.port}`] });
      const heardIn = async (capabilities, work) => {
        await checkouts.withClone(request({ capabilities }), work);
        return [listed, other].map(({ heard }) => heard.splice(0).length);
      };
      const run = (clone) => clone.run(["sh", "-c", check]);
      expect(await heardIn(READ_ONLY, run)).toEqual([0, 0]);
      expect(await heardIn([...READ_ONLY, "network"], run)).toEqual([2, 0]);
      expect(await heardIn(READ_ONLY, (clone) => clone.check(new Uint8Array()))).toEqual([2, 0]);
    },
  );

  it("get a tunnel at the listed port only", async () => {
    const [listed, other] = [await serve(), await serve()];
    const network = await openNetwork([`127.0.0.1:${listed.port}`, "127.0.0.1"]);
    onTestFinished(network.close);
    const through = (target) => {
      const socket = net.connect(Number(new URL(network.env.HTTPS_PROXY).port), "127.0.0.1");
      socket.write(`CONNECT ${target} HTTP/1.1\r\n\r\nGET / HTTP/1.0\r\n\r\n`);
      return text(socket);
    };
    expect(await through(`127.0.0.1:${listed.port}`)).toMatch(/^HTTP\/1.1 200 .*\[1\]$/s);
    for (const target of [`127.0.0.1:${other.port}`, `localhost:${listed.port}`])
      expect(await through(target)).toMatch(/^HTTP\/1.1 403 .*reach only/s);
    expect(other.heard).toEqual([]);
  });
});
