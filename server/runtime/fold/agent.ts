import type { AgentStep, RunEvent } from "../events";
import { addSpending } from "../metrics";
import type { RunState } from "../state";

const ACTIONS: AgentStep["kind"][] = ["command", "edit", "read", "tool"];

/** An outside agent's turns. Its requests to a model and its actions count as the loop's own would. */
export function applyToAgent(state: RunState, { type, data }: RunEvent): void {
  const { agent, metrics } = state;
  switch (type) {
    case "agent.spent":
      addSpending(metrics, { ...data.usage, modelCalls: 1, iterations: 1 });
      break;
    case "agent.reported":
      if (!ACTIONS.includes(data.kind)) break;
      metrics.toolCalls += 1;
      metrics.toolFailures += Number(data.failed);
      break;
    case "agent.saved":
      for (const { path, ...blob } of data.files) state.files.set(path, blob);
      state.crashes = 0;
      break;
    case "agent.finished":
      agent.last = { ...data, heard: state.history.length };
      agent.failures = 0;
      agent.handIns += Number(data.asks === null);
      state.pendingCalls.push(...data.calls.map((call) => ({ ...call })));
      state.crashes = 0;
      break;
    case "agent.failed":
      agent.failures += 1;
      if (data.retryInMs !== null) metrics.retries += 1;
      break;
    case "run.resumed":
      agent.failures = 0;
      if (!agent.last?.asks || !data.answer) agent.handIns = 0;
      else if (data.answer.kind === "allow") agent.answers.set(agent.last.asks, true);
      else agent.answers.set(agent.last.edit ?? agent.last.asks, false);
      break;
  }
}
