// RunLens as one more runtime of the peer harness, which loads this bundle in a process of its own.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { openApplication } from "@/server/application";
import { readConfig } from "@/server/config";
import { DataFolder } from "@/server/data-folder";
import { definePlugin, defineTool } from "@/server/runtime/contract";
import { isFinished, runStatusSchema } from "@/server/runtime/events";
import type { Actor } from "@/server/workbench/access";
import { OWNER_ID, OWNER_PROJECT_ID } from "@/server/workbench/people/owner";

interface Harness {
  baseURL: string;
  db: string;
  lookup(args: { turn: number }): Promise<string>;
}

const OWNER: Actor = {
  userId: OWNER_ID,
  name: "Owner",
  projectId: OWNER_PROJECT_ID,
  role: "admin",
  isOwner: true,
};
const LIMITS = { maxIterations: 250, maxToolCalls: 250 };
// The harness refuses a history that has been shortened.
const CONTEXT_TOKENS = 1_000_000;
/** The last reply, the check's start and end, and the run's end. */
const CLOSING_EVENTS = 4;

/** A run succeeds only with a document, so the first call also writes one, which is new for each run. */
function pluginFor({ lookup }: Harness) {
  return definePlugin({
    name: "lookups",
    version: "1.0.0",
    title: "Lookups",
    description: "Look things up.",
    input: z.object({}),
    prompts: [{ id: "role", text: "Use the tool." }],
    tools: [
      defineTool({
        name: "lookup",
        description: "Look something up.",
        arguments: z.object({ turn: z.number() }),
        effect: "write",
        timeoutMs: 60_000,
        run({ turn }, { workspace, runId }) {
          if (turn === 0) workspace.write("note.md", `# Run ${runId}\n`);
          return lookup({ turn });
        },
      }),
    ],
    documents: [{ path: "note.md", title: "Note", mediaType: "text/markdown" }],
    plan: [
      {
        id: "look",
        title: "Look things up",
        doneWhen: { toolSucceeded: "lookup" },
        calls: () => [{ tool: "lookup", arguments: { turn: 0 } }],
      },
    ],
  });
}

export async function adapter(harness: Harness, home: string) {
  const folder = new DataFolder(home);
  const mock = { baseUrl: harness.baseURL, models: { mock: { contextTokens: CONTEXT_TOKENS } } };
  writeFileSync(
    path.join(home, "config.json"),
    JSON.stringify({ providers: { mock }, defaultModel: "mock/mock" }),
  );
  const config = readConfig({ RUNLENS_HOME: home, DATABASE_URL: harness.db });
  const plugins = [pluginFor(harness)];
  const { store, workbench, worker } = await openApplication(config, folder, { enqueue: true, plugins });
  await worker.serveQueue();

  return {
    /** Resolves with the model's last words, as read back from the journal. */
    async run(key: string, goal: string) {
      const request = { plugin: "lookups", input: {}, goal, limits: LIMITS };
      const { id } = await workbench.launcher.start(OWNER, request, key);
      const head = await store.feed.until(
        id,
        ({ status }) => isFinished(runStatusSchema.parse(status)),
        new AbortController().signal,
      );
      const closing = await store.journal.read(id, (head?.lastSeq ?? 0) - CLOSING_EVENTS);
      const [reply] = closing;
      if (head?.status === "succeeded" && reply?.type === "model.finished") return reply.data.text;
      throw new Error(`A run did not succeed: ${JSON.stringify(closing.at(-1))}`);
    },
  };
}
