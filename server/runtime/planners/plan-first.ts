import { left } from "../limits";
import type { RunState } from "../state";
import { askPerson } from "../tools/ask-person";
import { writeTodos } from "../tools/todos";
import { takeModelTurn } from "./model-turn";
import type { Planner } from "./planner";
import { saysDone, stepwise } from "./stepwise";

/** A model that has written no to-do list in this many turns is given the plugin's plan as one. */
const TURNS_TO_PLAN = 2;

/** A plan may depend on what a person answers. */
const BEFORE_PLAN = [writeTodos.name, askPerson.name];

const PLAN_FIRST = `Call ${writeTodos.name} with your plan first. The other tools come after that.`;
const STILL_OPEN = "These to-dos are still open. Do them, or revise the list if they are no longer needed:";

/** A model writes its to-dos before it may do any work, then works through them and revises them. */
export const planFirst: Planner = {
  ...stepwise,
  instructions: `Begin by calling ${writeTodos.name} with the steps that you will take. Work through them in order. Call it again as you finish each, and whenever what you learn changes the plan.`,

  withholds: ({ todos }, tool) =>
    todos.length === 0 && !BEFORE_PLAN.includes(tool) ? PLAN_FIRST : undefined,

  decide: (state) => (reminderFor(state) ? [{ kind: "propose" }] : stepwise.decide(state)),

  async propose(run) {
    const { journal } = run;
    const { state } = journal;
    const text = reminderFor(state);
    if (
      state.todos.length === 0 &&
      state.metrics.iterations >= TURNS_TO_PLAN &&
      state.brief.plan.length > 0
    ) {
      const todos = state.brief.plan.map(({ title }) => ({ title, status: "pending" as const }));
      journal.add({ type: "todos.updated", data: { todos } });
      journal.add({
        type: "model.reminded",
        data: { text: "The plan is now your to-do list. Work through it." },
      });
    } else if (text) journal.add({ type: "model.reminded", data: { text } });
    await takeModelTurn(run, planFirst);
  },
};

/** What to tell a model that says it is done too early. Open to-dos are raised once: the checks decide. */
function reminderFor(state: RunState): string | undefined {
  if (!saysDone(state) || left(state).maxIterations < 1) return undefined;
  if (state.todos.length === 0) return PLAN_FIRST;
  const open = state.todos.filter(({ status }) => status !== "done");
  const raised = state.history.some(
    (entry) => entry.kind === "reminder" && entry.text.startsWith(STILL_OPEN),
  );
  if (open.length === 0 || raised) return undefined;
  return [STILL_OPEN, ...open.map(({ title }) => `- ${title}`)].join("\n");
}
