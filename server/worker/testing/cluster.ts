import { expect, onTestFinished } from "vitest";
import { scratchFolder } from "@/e2e/testing/server";
import { openApplication } from "../../application";
import { readConfig } from "../../config";
import { DataFolder } from "../../data-folder";
import { NOTE, notePlugin, SOURCE } from "../../runtime/testing/note-plugin";
import { createMigratedDatabase } from "../../store/testing/postgres";

export const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

/**
 * Applications in this process that share only a Postgres database. Their plugin's first call waits at a gate,
 * which `open` lifts for one run or for all.
 */
export async function openCluster(env: Record<string, string> = {}) {
  const database = await createMigratedDatabase();
  const atGate = new Map<string, () => void>();
  const calls: string[] = [];
  let isOpen = false;
  const base = notePlugin().plugin;
  const [count, write] = base.tools;
  const gated = {
    ...count,
    timeoutMs: 120_000,
    async run(args, context) {
      const { runId, signal } = context;
      calls.push(runId);
      signal.addEventListener("abort", () => atGate.delete(runId));
      if (!isOpen) await new Promise<void>((lift) => atGate.set(runId, lift));
      context.workspace.write("note.md", NOTE);
      return count.run(args, context);
    },
  };
  const plugins = [{ ...base, tools: [gated, write] }];

  const applications = new Set<any>();
  const close = (application) => applications.delete(application) && application.close();
  onTestFinished(async () => {
    await Promise.all([...applications].map(close));
    await database.drop();
  });
  async function add(changes = {}) {
    const home = scratchFolder();
    const config = readConfig({ RUNLENS_HOME: home, DATABASE_URL: database.url, ...env, ...changes });
    const application = await openApplication(config, new DataFolder(home), { enqueue: true, plugins });
    applications.add(application);
    return application;
  }

  const first = await add();
  const { store, workbench } = first;
  const actorOf = (projectId): any => ({ userId: "owner", name: "Owner", projectId, role: "admin" });
  const files = new Map<string, string>();
  for (const id of ["heavy", "light"]) {
    await store.prisma.project.create({ data: { id, name: id } });
    files.set(
      id,
      (await workbench.files.upload(actorOf(id), { name: SOURCE.name, body: [SOURCE.bytes] })).id,
    );
  }
  return {
    ...first,
    url: database.url,
    add,
    close,
    actorOf,
    calls,
    atGate: () => [...atGate.keys()],
    open(runId?: string) {
      isOpen ||= !runId;
      for (const [id, lift] of atGate) if (isOpen || id === runId) lift();
    },
    async start(projectId = "heavy", request = {}, key = null): Promise<string> {
      const asked = { plugin: "notes", input: { file: files.get(projectId) }, ...request };
      return (await workbench.launcher.start(actorOf(projectId), asked, key)).id;
    },
    statusOf: async (id: string) => (await store.prisma.run.findUnique({ where: { id } })).status,
    lifeOf: async (id: string) =>
      (await store.journal.read(id, 0)).flatMap(({ type }) => /^run\.(.*)/.exec(type)?.[1] ?? []).join(" "),
    /** Leaves a run as a worker of that name would that had claimed it, and stopped beating. */
    async abandon(runId: string, worker: string) {
      await store.prisma.worker.create({ data: { id: worker, heartbeatAt: new Date(Date.now() + 60_000) } });
      await store.journal.appendIf(runId, {}, { type: "run.claimed", data: { worker } });
      return () =>
        store.prisma.worker.updateMany({ where: { id: worker }, data: { heartbeatAt: new Date(0) } });
    },
  };
}
