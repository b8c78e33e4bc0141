import { untilAborted } from "../deadline";
import type { RunState } from "../fold";
import { toPayload } from "../payloads";
import { isMet } from "../progress";
import { readContext } from "../workspace";
import type { Planner } from "./planner";

/** Makes the calls that the plan names, step by step. With nothing to repair a failure, the first ends the run. */
export const workflow: Planner = {
  usesModel: false,
  repairs: 0,

  decide(state) {
    const last = state.history.at(-1);
    if (last?.kind === "error") return { kind: "stop", failure: last.error };
    const [call] = state.pendingCalls;
    if (call) return { kind: "call", call };
    const step = nextStep(state);
    if (!step) return { kind: "verify" };
    if (!state.plannedSteps.has(step.id)) return { kind: "propose" };
    const message = `The step "${step.title}" made its calls, but they did not meet its success condition.`;
    return { kind: "stop", failure: { code: "step_incomplete", message } };
  },

  async propose({ journal, plugin, blobs, computeWith, signal }) {
    const id = nextStep(journal.state)?.id;
    const step = plugin.plan.find((candidate) => candidate.id === id);
    if (!step) throw new Error(`It no longer has the step "${id}".`);
    await journal.commit();
    const planned = await untilAborted(signal, () =>
      step.calls(readContext(journal.state, blobs, computeWith(signal))),
    );
    const calls = await Promise.all(
      planned.map(async (call, index) => ({
        key: `${step.id}-${index + 1}`,
        tool: call.tool,
        arguments: await toPayload(JSON.stringify(call.arguments), blobs),
      })),
    );
    journal.add({ type: "step.planned", data: { step: step.id, calls } });
  },
};

function nextStep(state: RunState) {
  return state.brief.plan.find((step) => !isMet(step.doneWhen, state));
}
