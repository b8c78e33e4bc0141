import { formatCount } from "@/components/ui/format";
import {
  type EventData,
  endsWaitForPlace,
  type Failure,
  INTERRUPTED,
  type RunEvent,
} from "@/server/runtime/events";
import { callId, type Spans } from "./spans";
import { failureSummary, tokensSummary } from "./summaries";

type RequestEvent = Extract<RunEvent, { type: `${"model" | "question" | "memory"}.${string}` }>;

const TURN = "turn";
const PLACE = "place";
const questionId = (key: string) => `question ${key}`;
const statusOf = ({ code }: Failure) => (code === INTERRUPTED ? "interrupted" : "failed");

/** The lines for requests to a model, and for what it is told. */
export class Requests {
  private readonly numbers = new Map<string, number>();
  /** An event's own number also counts the turns of child runs, which have their own timelines. */
  private turns = 0;

  constructor(private readonly spans: Spans) {}

  /** Ends a wait for a place, if this event does. Call it with every event, before that is added. */
  endWait(event: RunEvent, previousAt: number): void {
    const wait = this.spans.open.get(PLACE);
    const [opening] = wait?.events ?? [];
    if (!wait || opening?.type !== "model.waiting" || !endsWaitForPlace(opening.data, event)) return;
    const gotPlace = event.type === "model.started" || event.type === "question.started";
    const otherwise =
      event.type === "run.cancelled" || event.type === "run.forked" ? "cancelled" : "interrupted";
    this.spans.close(event, PLACE, gotPlace ? "done" : otherwise);
    if (event.type === "run.claimed" || event.type === "run.forked") wait.end = previousAt;
  }

  add(event: RequestEvent): unknown {
    const { spans } = this;
    const turn = { kind: "model", title: "Model turn" } as const;
    const question = { kind: "question", title: "Model call" } as const;
    switch (event.type) {
      case "model.waiting":
        return spans.begin(event, PLACE, {
          kind: "wait",
          title: `Wait for a place at the provider “${event.data.provider}”`,
          status: "waiting",
          use: "place",
          under: spans.open.get(callId(event.data.call)),
        });
      case "model.started": {
        const title = `Model turn ${this.turns + 1}`;
        const model = spans.brief.model?.name;
        return spans.begin(event, TURN, { kind: "model", title: spans.attempt(title, title), model });
      }
      case "model.failed":
        return spans.finish(event, TURN, {
          ...turn,
          status: statusOf(event.data.error),
          summary: failureSummary(event.data),
        });
      case "model.finished": {
        this.turns += 1;
        const summary = `${replySummary(event.data)} · ${tokensSummary(event.data.usage)}`;
        return spans.finish(event, TURN, { ...turn, status: "done", summary });
      }
      case "question.started": {
        const { key, call, cheap } = event.data;
        return spans.begin(event, questionId(key), {
          kind: "question",
          title: spans.attempt(questionId(key), this.titleOf(event.data)),
          model: (cheap ? spans.brief.cheapModel : spans.brief.model)?.name,
          under: spans.open.get(callId(call)),
        });
      }
      case "question.failed": {
        const summary = failureSummary(event.data);
        return spans.finish(event, questionId(event.data.key), {
          ...question,
          status: statusOf(event.data.error),
          summary,
        });
      }
      case "question.finished": {
        const { key, cutOff, rejected, usage } = event.data;
        const fault = rejected ? `Failed its check: ${rejected}` : cutOff && "cut off";
        const summary = [fault, tokensSummary(usage)].filter(Boolean).join(" · ");
        return spans.finish(event, questionId(key), {
          ...question,
          status: fault ? "failed" : "done",
          summary,
        });
      }
      case "model.reminded":
        return spans.moment(event, { kind: "note", title: "Model reminded", summary: event.data.text });
      case "memory.summarised": {
        const summary = `in place of ${formatCount(event.data.entries, "message")}`;
        return spans.moment(event, { kind: "note", title: "Earlier turns summarised", summary });
      }
      default:
        return event satisfies never;
    }
  }

  private titleOf({ key, cheap, movedUp }: EventData<"question.started">): string {
    const number = this.numbers.get(key) ?? this.numbers.size + 1;
    this.numbers.set(key, number);
    if (cheap) return `Model call ${number} (cheap)`;
    return movedUp === undefined ? `Model call ${number}` : `Model call ${number} (moved up)`;
  }
}

function replySummary({ calls, cutOff }: EventData<"model.finished">): string {
  if (cutOff) return "cut off";
  return calls.length > 0 ? formatCount(calls.length, "call") : "says it is done";
}
