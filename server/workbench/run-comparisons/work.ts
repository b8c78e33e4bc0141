// What counts as a run's work. Times, workers, token counts, progress and retried requests do not.

import { canonicalJson } from "../../runtime/canonical-json";
import { INTERRUPTED, type Payload, type RunEvent, type ToolCall } from "../../runtime/events";
import { fingerprintOf } from "./given";

/** One thing that a run did. */
export interface Work {
  /** Where it belongs, whatever ran beside it. The nth work in a place is compared with the other run's nth. */
  place: string;
  /** Set if any later work in this place only says the same again. */
  once?: true;
  title: string;
  /** With the title, all that is compared. */
  parts: Payload[];
  /** Shown after the parts, but not compared. */
  remark?: Payload;
}

export function workOf({ type, data }: RunEvent): Work | undefined {
  switch (type) {
    case "step.planned":
      return {
        place: `step ${data.step}`,
        title: `Step “${data.step}” planned its calls`,
        parts: callParts(data.calls),
      };
    case "step.failed":
      return { place: `step ${data.step}`, title: `Step “${data.step}” failed`, parts: [data.error.message] };
    case "model.finished": {
      const { turn, calls, text } = data;
      const place = `turn ${turn}`;
      if (calls.length === 0) return { place, title: `Turn ${turn}: the model made no call`, parts: [text] };
      const tools = [...new Set(calls.map(({ tool }) => tool))].join(", ");
      // A model seldom words its remarks the same way twice, so they would part any two runs at once.
      return {
        place,
        title: `Turn ${turn}: the model called ${tools}`,
        parts: callParts(calls),
        remark: text,
      };
    }
    case "model.failed":
    case "question.failed": {
      if (data.retryInMs !== null || data.error.code === INTERRUPTED) return undefined;
      const [place, title] =
        "turn" in data
          ? [`turn ${data.turn}`, `Turn ${data.turn}: the request to the model failed`]
          : [`answer ${data.key}`, "A question to the model failed"];
      return { place, title, parts: [data.error.code], remark: data.error.message };
    }
    case "question.started":
      return {
        place: `question ${data.key}`,
        once: true,
        title: `A question went to the ${data.cheap ? "cheap " : ""}model`,
        parts: [data.instructions, data.material],
      };
    case "question.finished":
      return { place: `answer ${data.key}`, title: "The model answered a question", parts: [data.text] };
    case "model.reminded":
      return { place: "reminder", title: "The planner reminded the model", parts: [data.text] };
    case "memory.summarised":
      return { place: "summary", title: "The oldest turns were summarised", parts: [data.summary] };
    case "tool.finished": {
      const written = data.files.map((file) => `Wrote ${file.path} (${fingerprintOf(file)})`).sort();
      return { place: `call ${data.key}`, title: `${data.tool} returned`, parts: [data.output, ...written] };
    }
    case "tool.failed":
      return { place: `call ${data.key}`, title: `${data.tool} failed`, parts: [data.error.message] };
    case "check.finished":
      return {
        place: "check",
        title: data.total === 0 ? "The documents passed their checks" : "The documents failed their checks",
        parts: data.findings.map(({ document, subject, message }) =>
          [document, subject, message].filter(Boolean).join(": "),
        ),
      };
    case "run.resumed":
      return data.answer
        ? { place: "person", title: "A person answered", parts: [JSON.stringify(data.answer)] }
        : undefined;
    case "run.succeeded":
      return { place: "end", title: "The run succeeded", parts: [] };
    case "run.cancelled":
      return { place: "end", title: "The run was cancelled", parts: [] };
    case "run.failed":
    case "run.timed_out": {
      const title = type === "run.failed" ? "The run failed" : "The run timed out";
      return { place: "end", title, parts: [data.error.code], remark: data.error.message };
    }
    default:
      return undefined;
  }
}

function callParts(calls: ToolCall[]): Payload[] {
  return calls.flatMap(({ tool, arguments: args }) => [
    tool,
    typeof args === "string" ? canonicalJson(args) : args,
  ]);
}
