import { sha256 } from "../hash";
import { verifyDocuments } from "../verify";
import { workspaceOf } from "../workspace";
import { computeInline, memoryRun } from "./memory-runtime";

interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

/**
 * Runs a plugin's plan and the stop hook. `documents` holds each workspace file's text, by path, and
 * `query` asks one of the plugin's queries. `request` may give a model `provider` and `limits`.
 */
export async function runPlugin(plugin, source: SourceFile, input = {}, request = {}) {
  return outcomeOf(memoryRun({ plugin, source, input, planner: "workflow", unattended: true, ...request }));
}

/** Has a model make these calls, one a turn, and then say "done". `results` is what it read back. */
export async function runPluginCalls(plugin, source: SourceFile, calls: [string, object][], input = {}) {
  const remaining = [...calls];
  let results: string[] = [];
  const provider = {
    async complete({ messages }) {
      results = messages.filter(({ role }) => role === "tool").map(({ text }) => text);
      const next = remaining
        .splice(0, 1)
        .map(([tool, args]) => ({ id: "", tool, arguments: JSON.stringify(args) }));
      return { text: "", calls: next, cutOff: false, usage: null };
    },
  };
  const outcome = await outcomeOf(memoryRun({ plugin, source, input, provider, goal: "Test the tools" }));
  return { ...outcome, results };
}

/** What the stop hook and `runlens verify` would find in these documents. */
export function checkDocuments(plugin, source: SourceFile, documents: Record<string, string>) {
  return verifyDocuments(plugin, {
    workspace: workspaceOf(async (path) => (path in documents ? Buffer.from(documents[path]) : undefined)),
    source: async () => ({ ...source, sha256: sha256(source.bytes) }),
    compute: computeInline,
  });
}

async function outcomeOf(run) {
  await run.advance();
  const { status, notes } = run.state();
  const error = run.events.at(-1).data.error ?? null;
  return {
    status,
    error,
    notes: [...notes],
    documents: run.files(),
    events: run.events,
    query: run.query,
    bytes: run.bytes,
  };
}
