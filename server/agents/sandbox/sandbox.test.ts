import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import { build } from "esbuild";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "@/e2e/testing/server";
import { inPackage } from "../../package-root";
import { noSandbox } from "../testing/repository";
import { createSandbox } from ".";
import { resultOf } from "./output";
import { probe } from "./probe";
import { sandboxSchema } from "./settings";

const sandbox = createSandbox();
const never = new AbortController().signal;
const onLinux = it.runIf(process.platform === "linux");

const confine = (script, rights = {}) => ({
  ...{ command: ["sh", "-c", script], folder: scratchFolder(), env: {}, timeoutMs: 60_000 },
  ...{ writable: [], readable: [], reaches: [], ...rights },
});
const run = async (script, rights = {}, within = sandbox) =>
  resultOf(await within.start(confine(script, rights), never));

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content, { mode: 0o755 });
  }
  return folder;
}

/** A `sleep` that can be told from every other on the machine. */
function sleeper() {
  const seconds = `60.${Math.random().toString().slice(2)}`;
  const commandOf = (pid) => fs.promises.readFile(`/proc/${pid}/cmdline`, "utf8").catch(() => "");
  const all = () => Promise.all(fs.readdirSync("/proc").filter(Number).map(commandOf));
  const count = async () => (await all()).filter((command) => command === `sleep\0${seconds}\0`).length;
  return { command: `sleep ${seconds}`, count };
}

describe.skipIf(noSandbox)("what a program sees", () => {
  it("keeps a folder read-only inside one that is writable", async () => {
    const folder = folderWith({ "kept/file": "old" });
    const script = "echo new > kept/file; mv kept moved; echo new > file";
    await run(script, { folder, writable: [folder], readable: [path.join(folder, "kept")] });
    expect(fs.readdirSync(folder)).toEqual(["file", "kept"]);
    expect(fs.readFileSync(path.join(folder, "kept/file"), "utf8")).toBe("old");

    await run(script, { folder, writable: [folder] });
    expect(fs.readFileSync(path.join(folder, "moved/file"), "utf8")).toBe("new\n");
  });

  it("hides the home, the data folder and the configuration file inside a readable folder", async () => {
    const names = ["tool", "home/key", "data/token", "config.yaml", "data/clone/code"];
    const tools = folderWith(Object.fromEntries(names.map((name) => [name, `[${name}]`])));
    const script = `cd ${tools}; cat ${names.join(" ")} 2>/dev/null`;
    const rights = { folder: path.join(tools, "data/clone") };
    const open = await run(script, rights, createSandbox({ readable: [tools] }));
    expect(open.output).toBe(names.map((name) => `[${name}]`).join(""));

    vi.stubEnv("HOME", path.join(tools, "home"));
    onTestFinished(() => vi.unstubAllEnvs());
    const hidden = [path.join(tools, "data"), path.join(tools, "config.yaml")];
    const shut = await run(script, rights, createSandbox({ readable: [tools], hidden }));
    expect(shut.output).toBe("[tool][data/clone/code]");
  });

  onLinux("gives it none of our environment, no capability and no /run", async () => {
    vi.stubEnv("OUR_SECRET", "ours");
    onTestFinished(() => vi.unstubAllEnvs());
    const script =
      "cat /proc/[0-9]*/environ; grep CapEff /proc/self/status; ls -d /run /var /etc/shadow /etc/passwd 2>&-";
    const { output } = await run(script, { env: { GIVEN: "theirs" } });
    expect(output).toContain("GIVEN=theirs");
    expect(output).not.toContain("OUR_SECRET");
    expect(output).toMatch(/CapEff:\s0+\n\/etc\/passwd\n$/);
  });

  onLinux("keeps the kernel's settings and new namespaces from it, even as root", async () => {
    const script = "for at in /tmp /proc/sys/kernel/core_pattern; do test -w $at && echo $at; done";
    expect((await run(`${script}; unshare --user echo nested 2>&-`)).output).toBe("/tmp\n");
  });

  it("shows a program its installation and interpreter under a home folder, and nothing beside them", async () => {
    const home = folderWith({
      ".nvm/v1/lib/node_modules/agent/words": "[installed]",
      ".nvm/v1/lib/node_modules/agent/cli": '#!/usr/bin/env own-shell\ncat "$@" 2>/dev/null',
      ".nvm/v1/etc/npmrc": "[token]",
      ".nvm/v1/bin/other": "",
      ".shell/lib/words": "[interpreter]",
    });
    fs.mkdirSync(`${home}/.shell/bin`);
    fs.symlinkSync("/bin/sh", `${home}/.shell/bin/own-shell`);
    fs.symlinkSync("../lib/node_modules/agent/cli", `${home}/.nvm/v1/bin/agent`);
    vi.stubEnv("HOME", home);
    vi.stubEnv("PATH", `${home}/.nvm/v1/bin:${home}/.shell/bin:${process.env.PATH}`);
    onTestFinished(() => vi.unstubAllEnvs());
    const files = [".nvm/v1/lib/node_modules/agent/words", ".nvm/v1/etc/npmrc", ".shell/lib/words"];
    const { output } = await run("", { command: ["agent", ...files.map((file) => `${home}/${file}`)] });
    expect(output).toBe("[installed][interpreter]");
  });

  it("shows no more because of a link among the task's own files", async () => {
    const outside = folderWith({ "bin/tool": "#!/bin/sh\necho ran" });
    const folder = scratchFolder();
    fs.symlinkSync(`${outside}/bin/tool`, `${folder}/tool`);
    expect((await run("", { folder, command: [`${outside}/bin/tool`] })).output).toBe("ran\n");
    expect((await run("", { folder, command: ["./tool"] })).exitCode).not.toBe(0);
  });

  it("serves a port to several callers at once, and lets go of it", async () => {
    const free = net.createServer().listen(0, "127.0.0.1");
    await once(free, "listening");
    const { port } = free.address();
    await once(free.close(), "close");
    const echo = `net.createServer({ allowHalfOpen: true }, (s) => s.pipe(s)).listen(${port}, "127.0.0.1", () => console.log("up"))`;
    const program = await sandbox.start(
      confine("", { command: [process.execPath, "-e", echo], serves: port }),
      never,
    );
    onTestFinished(program.stop);
    await once(program.stdout, "data");
    const sent = ["a", "b".repeat(1_000_000), "c"];
    const heard = await Promise.all(sent.map((words) => text(net.connect(port, "127.0.0.1").end(words))));
    expect(heard.join() === sent.join()).toBe(true);
    await program.stop();
    await once(free.listen(port, "127.0.0.1"), "listening");
    free.close();
  });
});

describe.skipIf(noSandbox)("a program's limits", () => {
  it("gives the exit code, and both ends of a long output", async () => {
    const { exitCode, output } = await run("echo first > /dev/stdout; seq 100000; exit 3");
    expect(exitCode).toBe(3);
    expect(output).toMatch(/^first\n1\n.*bytes are left out here.*\n100000\n$/s);
    expect(output.length).toBeLessThan(70_000);
  });

  const tight = createSandbox({ maxOutputMb: 1, maxProcesses: 16, maxTemporaryMb: 1 });
  it.each([
    ["time", "sleep 60", "sleep 0", 1000],
    ["output", "yes", "yes | head -c 1000000", 60_000],
    ["processes", "for i in $(seq 20); do sleep 60 & done; wait", "sleep 0.3 & sleep 0.3; wait", 60_000],
  ])("stops it at the limit of %s", async (stoppedBy, over, under, timeoutMs) => {
    expect(await run(over, { timeoutMs }, tight)).toMatchObject({ exitCode: null, stoppedBy });
    expect(await run(under, {}, tight)).toMatchObject({ exitCode: 0, stoppedBy: null });
  });

  onLinux("bounds the temporary folder, and leaves no other memory to fill", async () => {
    const fill = "fill() { head -c $1 /dev/zero 2>&- > $2 && echo $1 $2; }";
    const script = `${fill}; for at in /tmp /dev/shm /dev ""; do fill 2000000 $at/f; fill 1000 $at/f; done 2>/dev/null`;
    expect((await run(script, {}, tight)).output).toBe("1000 /tmp/f\n1000 /dev/shm/f\n");
  });

  onLinux.each(["exit", "abort"])("leaves no process behind on %s", async (how) => {
    const { command, count } = sleeper();
    const abort = new AbortController();
    const program = await sandbox.start(confine(`setsid ${command} & read line`), abort.signal);
    await vi.waitUntil(count, { timeout: 30_000 });
    if (how === "abort") abort.abort();
    else program.stdin.end("\n");
    expect(await program.ended).toEqual({ exitCode: how === "abort" ? null : 0, stoppedBy: null });
    expect(await count()).toBe(0);
  });

  onLinux("gives it no file that the worker inherited, and ends it when the worker is killed", async () => {
    const { command, count } = sleeper();
    const contents = `import { supervise } from "./server/agents/sandbox/supervise";
      import { bubblewrap } from "./server/agents/sandbox/bubblewrap";
      const [settings, confinement] = ${JSON.stringify([{ ...sandboxSchema.parse({}), hidden: [] }, confine(`test -f /proc/self/fd/40 || ${command}`)])};
      supervise(bubblewrap, settings, confinement, new AbortController().signal);`;
    const outfile = path.join(scratchFolder(), "worker.cjs");
    await build({ stdin: { contents, resolveDir: inPackage() }, bundle: true, platform: "node", outfile });
    const inherited = fs.openSync(outfile);
    onTestFinished(() => fs.closeSync(inherited));
    const stdio = [...Array(40).fill("ignore"), inherited];
    const worker = spawn(process.execPath, [outfile], {
      stdio,
      env: { ...process.env, TMPDIR: scratchFolder() },
    });
    onTestFinished(() => worker.kill("SIGKILL"));
    await vi.waitUntil(count, { timeout: 30_000, interval: 200 });
    worker.kill("SIGKILL");
    await vi.waitUntil(async () => (await count()) === 0, { timeout: 10_000 });
  });
});

describe("where no sandbox works", () => {
  onLinux("runs nothing, and says what to install", async () => {
    const tools = scratchFolder();
    for (const name of ["sh", "mkfifo"]) fs.symlinkSync(`/bin/${name}`, path.join(tools, name));
    vi.stubEnv("PATH", tools);
    onTestFinished(() => vi.unstubAllEnvs());
    const folder = scratchFolder();
    await expect(run("echo > ran", { folder, writable: [folder] }, createSandbox())).rejects.toMatchObject({
      code: "no_sandbox",
      message: expect.stringContaining("apt install bubblewrap"),
    });
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  it.skipIf(noSandbox).each([
    ["write", "writable", "."],
    ["read", "readable", "../../secret"],
  ])("sees that a forbidden %s gets through", async (what, right, place) => {
    const leaky = (asked, signal) =>
      sandbox.start({ ...asked, [right]: [...asked[right], path.join(asked.folder, place)] }, signal);
    await expect(probe(leaky)).rejects.toThrow(`forbidden ${what}`);
  });
});
