import type { EventData, RunBrief, RunEvent } from "../../runtime/events";
import type { Step } from "../shapes/provenance";

/** A step, with every event that it consists of. */
export interface Deed extends Step {
  events: number[];
}

export interface ModelCall {
  model: string;
  /** Of all its attempts, in order. */
  events: number[];
}

/** A tool call that wrote files. */
export interface Write extends Pick<EventData<"tool.finished">, "tool" | "files"> {
  proposal: Deed;
  /** Its starts, and then its result. */
  events: number[];
  /** The single calls that gave it an answer which it could use. */
  answers: string[];
}

export function deedOf(kind: Step["kind"], by: string, did: string, events: number[]): Deed {
  return { kind, by, did, changes: [], seqs: events.slice(-1), events };
}

/** Follows a journal's calls from their proposals to their results. It keeps no text. */
export class Calls {
  readonly modelCalls = new Map<string, ModelCall>();
  private readonly open = new Map<string, Omit<Write, "tool" | "files">>();
  private readonly askers = new Map<string, string>();

  constructor(private brief: Pick<RunBrief, "model" | "cheapModel" | "plan">) {}

  /** Gives the call that the event ends, if it wrote files. */
  read({ type, data, seq }: RunEvent): Write | undefined {
    switch (type) {
      case "run.created":
        this.brief = data;
        break;
      case "run.forked":
        this.brief = data.brief;
        break;
      case "run.resumed":
        this.brief = { ...this.brief, ...data.settings };
        break;
      case "step.planned": {
        const title = this.brief.plan.find(({ id }) => id === data.step)?.title ?? data.step;
        for (const { key, tool } of data.calls)
          this.propose(key, deedOf("plan", "The plan", `Called for ${tool}, in the step “${title}”`, [seq]));
        break;
      }
      case "model.finished":
      case "agent.finished":
        for (const { key, tool } of data.calls)
          this.propose(
            key,
            deedOf("turn", this.modelName(), `Called for ${tool}, in turn ${data.turn}`, [seq]),
          );
        break;
      case "tool.started":
        this.open.get(data.key)?.events.push(seq);
        break;
      case "tool.failed":
        this.open.delete(data.key);
        break;
      case "tool.finished": {
        const call = this.open.get(data.key);
        this.open.delete(data.key);
        if (!call || data.files.length === 0) break;
        return { ...call, tool: data.tool, files: data.files, events: [...call.events, seq] };
      }
      case "question.started": {
        const events = [...(this.modelCalls.get(data.key)?.events ?? []), seq];
        this.modelCalls.set(data.key, { model: this.modelName(data.cheap), events });
        if (data.call) this.askers.set(data.key, data.call);
        break;
      }
      case "question.failed":
        this.modelCalls.get(data.key)?.events.push(seq);
        break;
      case "question.finished":
        this.modelCalls.get(data.key)?.events.push(seq);
        if (!data.rejected) this.open.get(this.askers.get(data.key) ?? "")?.answers.push(data.key);
        this.askers.delete(data.key);
        break;
    }
    return undefined;
  }

  /** Nothing for calls that another run made, as the one that this follows. */
  deedOfModel(did: string, keys: string[]): Deed[] {
    const calls = keys.flatMap((key) => this.modelCalls.get(key) ?? []);
    if (calls.length === 0) return [];
    const by = [...new Set(calls.map(({ model }) => model))].join(" and ");
    const seqs = calls.flatMap(({ events }) => events.slice(-1)).sort((a, b) => a - b);
    const events = calls.flatMap((call) => call.events);
    return [{ ...deedOf("model_calls", by, did, events), seqs }];
  }

  private propose(key: string, proposal: Deed): void {
    this.open.set(key, { proposal, events: [], answers: [] });
  }

  private modelName(cheap = false): string {
    return (cheap ? this.brief.cheapModel : this.brief.model)?.name ?? "The model";
  }
}
