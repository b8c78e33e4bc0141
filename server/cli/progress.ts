import type { NewEvent, RunBrief } from "../runtime/events";

/** One line for the terminal on an event that a person following the run would want to see. */
export function progressLine(event: NewEvent, plan: RunBrief["plan"]): string | undefined {
  switch (event.type) {
    case "step.planned": {
      const index = plan.findIndex(({ id }) => id === event.data.step);
      return `[${index + 1}/${plan.length}] ${plan[index]?.title}`;
    }
    case "model.finished":
      return `Turn ${event.data.turn}: ${event.data.calls.map(({ tool }) => tool).join(", ") || "no calls"}`;
    case "tool.progress":
      return `      ${event.data.doing}${event.data.done === null ? "" : ` ${Math.round(event.data.done * 100)}%`}`;
    case "model.failed":
    case "question.failed":
      return event.data.retryInMs === null
        ? undefined
        : `${event.data.error.message} Trying again in ${event.data.retryInMs / 1000} s.`;
    case "tool.failed":
      return `${event.data.tool} failed (${event.data.error.code}).`;
    case "check.finished":
      return event.data.total === 0
        ? "The documents passed their checks."
        : `The checks found ${event.data.total} to fix.`;
    default:
      return undefined;
  }
}
