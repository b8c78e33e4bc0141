import { z } from "zod";
import type { ActiveRun } from "../active-run";
import { childBrief, reportOf, shareOfLimits } from "../children";
import { type EventData, isFinished } from "../events";
import { Pause } from "../failure";
import { readState } from "../fold";
import { Superseded } from "../journal";
import { addSpending, NOTHING_SPENT } from "../metrics";
import { fromPayload } from "../payloads";
import { askPerson } from "./ask-person";
import { defineBuiltIn } from "./built-in-tool";
import { writeTodos } from "./todos";

const NAME = "explore";

const taskSchema = z.object({
  title: z.string().trim().min(1).max(100),
  task: z
    .string()
    .trim()
    .min(1)
    .max(2000)
    .describe("What to find out. It sees nothing else of your conversation."),
});

export const explore = defineBuiltIn({
  name: NAME,
  description:
    "Gives each task to an agent with your tools and a copy of your files, all at once, and returns their reports. They share your limits.",
  arguments: z.object({ tasks: z.array(taskSchema).min(1).max(6) }),
  isFor: ({ planner }) => planner === "parallel",
  async answer({ tasks }, run, { key, children }) {
    const runs = children ?? (await start(run, key, tasks));
    const states = await Promise.all(
      runs.map(async (child) => ({ ...child, state: await readState(run.log, child.id) })),
    );
    if (!states.every(({ state }) => isFinished(state.status))) throw new Pause({ for: "children", key });

    const spent = { ...NOTHING_SPENT };
    const reports: string[] = [];
    for (const { id, title, state } of states) {
      addSpending(spent, state.metrics);
      const report = await fromPayload(reportOf(state), run.blobsOf(id));
      const ending =
        state.status === "succeeded"
          ? ""
          : `It ended as ${state.status}, before it could report. Its last words: `;
      reports.push(`## ${title}\n${ending}${report || "none"}`);
    }
    spent.durationMs = Math.max(...states.map(({ state }) => state.metrics.durationMs));
    return { output: reports.join("\n\n"), event: { type: "children.finished", data: { key, spent } } };
  },
});

async function start(
  { journal, startChildren }: ActiveRun,
  key: string,
  tasks: z.infer<typeof taskSchema>[],
): Promise<EventData<"children.started">["runs"]> {
  const { state, runId: id } = journal;
  const limits = shareOfLimits(state, tasks.length);
  const withheld = [NAME, askPerson.name, writeTodos.name];
  await journal.commit();
  const ids = await startChildren(
    id,
    key,
    tasks.map(({ task }) => childBrief(state, { id, task, limits, withheld })),
  );
  if (ids.length === 0) throw new Superseded();
  const runs = ids.map((child, index) => ({ id: child, title: tasks[index]?.title ?? "" }));
  journal.add({ type: "children.started", data: { key, runs } });
  return runs;
}
