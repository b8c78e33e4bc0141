// The list workbench, with the real coding plugins and routing. A script stands in for the agent and its clone.
import { setTimeout as sleep } from "node:timers/promises";
import { codeChange } from "@/plugins/code_change";
import { techDesign } from "@/plugins/tech_design";
import { route } from "../../agents/routing";
import { AgentError } from "../../runtime/agents/ports";
import { openListWorkbench } from "./list-workbench";

export const DESIGN = "# Design\n\n## Approach\n\nSee `a.js:1`.\n\n## Changes\n\nOne.\n\n## Risks\n\nNone.";
const SUMMARY = "It is mended.\n\n## Remaining risks\n\nNone.";
export const PATCH = "diff --git a/a.js b/a.js\n--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-old\n+new\n";
const PASSED = { exitCode: 0, output: "old\n", stoppedBy: null, durationMs: 1 };
const EVERYTHING = ["read_code", "write_code", "run_commands"];

export async function openDeliveryWorkbench(env = {}) {
  /** What tests can change, and what the agent was given. */
  const world = {
    commit: "a".repeat(40),
    hostname: "models.test",
    available: true,
    fails: false,
    hangs: false,
    tokens: 100,
    patches: [],
    patch: PATCH,
    summary: SUMMARY,
  };
  const model = {
    provider: "codex",
    name: "coder",
    prices: { input: 1e4, output: 1e4 },
  };
  const runtimes = async (): Promise<any> => [
    {
      id: "codex",
      title: "Codex",
      available: world.available,
      reason: "It is not installed.",
      capabilities: EVERYTHING,
      insistsOn: [],
      canRunReadOnly: true,
      risk: "low",
      model: { ...model, hostname: world.hostname },
    },
  ];
  const repositories = {
    list: () => ["shop", "vault"].map((name) => ({ name })),
    listing: async (repository) => ({ repository, commit: world.commit, files: [["a.js", 1]] }),
  };
  const withWorkplace = ({ assignment, patch, signal }, work) => {
    const writes = assignment.capabilities.includes("write_code");
    return work({
      keptSession: null,
      run: async () => PASSED,
      diff: async () => Buffer.from(writes ? world.patch : ""),
      check: async () => ({ ...PASSED, command: "true" }),
      async takeTurn({ spend }) {
        if (world.hangs) await sleep(60_000, null, { signal });
        world.patches.push(String(Buffer.from(patch)));
        await spend({
          inputTokens: world.tokens,
          cachedTokens: 0,
          outputTokens: 0,
          reasoningTokens: 0,
          estimated: false,
        });
        if (world.fails) throw new AgentError("agent_failed", "It broke.");
        return { kind: "finished", session: null, message: writes ? world.summary : DESIGN };
      },
    });
  };
  const bench = await openListWorkbench(env, [], {
    plugins: [techDesign, codeChange],
    agents: { runtimes, repositories, route: async (request) => route(await runtimes(), request) },
    withWorkplace,
    coding: { repositories: ["shop"], runtimes: ["codex"], reclaim: async () => {} },
  });
  const owner: any = { userId: "owner", isOwner: true };
  const start = async (actor, id, request = {}) => (await bench.tasks.start(actor, id, request, null)).id;
  const drafted = async (actor, id, request = {}) => bench.finish(actor, await start(actor, id, request));
  return {
    ...bench,
    world,
    owner,
    start,
    drafted,
    /** A new project with an employee and a requirement. */
    async staffed(employed = {}, settings = {}) {
      const [ana, ben] = await bench.team(settings);
      const employee = await bench.employees.create(owner, {
        name: "Coder",
        duty: "Mends things.",
        projects: [ana.projectId],
        repositories: ["shop"],
        ...employed,
      });
      const { id } = await bench.requirements.create(ana, { title: "Mend it" });
      return { ana, ben, employee, id, look: () => bench.requirements.get(ana, id) };
    },
    /** Through one gate. */
    async approved(actor, id, request = {}) {
      const runId = await drafted(actor, id, request);
      await bench.decide(actor, runId, "approve");
      return runId;
    },
  };
}
