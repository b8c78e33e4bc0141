// Which spans a journal holds, and under which each hangs.
import {
  isFinished,
  latestBrief,
  opensOwnPart,
  type Payload,
  type RunBrief,
  type RunEvent,
  statusAfter,
} from "../../runtime/events";
import { sha256 } from "../../runtime/hash";
import type { EventLog } from "../../runtime/ports";
import * as genAi from "./conventions";

type Pages = Pick<EventLog, "pages">;

export interface Span {
  runId: string;
  /** That of the event which began it. */
  seq: number;
  traceId: string;
  spanId: string;
  parentId: string | undefined;
  operation: genAi.Operation;
  outcome: genAi.Facts;
  /** Its message is content. */
  error: { code: string; message?: string } | undefined;
  start: string;
  end: string;
}

type OpenSpan = Omit<Span, "outcome" | "error" | "end">;
type Caller = Pick<Span, "traceId" | "spanId">;

/** What a run did from its start, or from being resumed after an end, to its next end. */
interface Stretch {
  runId: string;
  /** Where the run's own events begin. */
  firstSeq: number;
  fromSeq: number;
  brief: RunBrief;
}

const INTERRUPTED = { code: "interrupted" };
const AGENTS_TOOLS = ["command", "edit", "read", "tool"];

const spanIdOf = (runId: string, seq: number) => sha256(`${runId}:${seq}`).slice(0, 16);

/** The spans of the stretch that ends at `endSeq`. A child run has none of its own: they come with its `caller`'s. */
export async function* spansOf(
  log: Pages,
  runId: string,
  endSeq: number,
  caller?: Caller,
): AsyncIterable<Span> {
  const stretch = await stretchTo(log, runId, endSeq);
  if (!stretch || (stretch.brief.parent?.role === "child" && !caller)) return;
  const reader = new StretchReader(stretch, caller);
  for await (const event of eventsTo(log, runId, endSeq)) {
    reader.read(event);
    yield* reader.ended.splice(0);
    for (const child of reader.endedChildren.splice(0)) yield* spansOf(log, child.id, Infinity, child.caller);
  }
}

async function* eventsTo(log: Pages, runId: string, endSeq: number): AsyncIterable<RunEvent> {
  for await (const page of log.pages(runId, 0)) {
    for (const event of page) {
      yield event;
      if (event.seq === endSeq) return;
    }
  }
}

async function stretchTo(log: Pages, runId: string, endSeq: number): Promise<Stretch | undefined> {
  let stretch: Stretch | undefined;
  let hadEnded = false;
  for await (const event of eventsTo(log, runId, endSeq)) {
    const brief = latestBrief([event]);
    if (brief) stretch = { runId, firstSeq: event.seq, fromSeq: event.seq, brief };
    else if (stretch && hadEnded) stretch.fromSeq = event.seq;
    hadEnded = endsRun(event);
  }
  return stretch;
}

function endsRun(event: RunEvent): boolean {
  const status = statusAfter(event);
  return status !== undefined && isFinished(status);
}

/** Takes a journal's events in order, and holds only what is under way. */
class StretchReader {
  readonly ended: Span[] = [];
  readonly endedChildren: { id: string; caller: Caller }[] = [];
  private readonly traceId: string;
  private root: OpenSpan | undefined;
  private readonly open = new Map<string, OpenSpan>();
  /** Both by the call's key. */
  private readonly argumentsOf = new Map<string, Payload>();
  private readonly childrenOf = new Map<string, string[]>();
  private waitingCall: string | undefined;
  private lastAt = "";

  constructor(
    private readonly stretch: Stretch,
    private readonly caller: Caller | undefined,
  ) {
    this.traceId = caller?.traceId ?? sha256(stretch.runId).slice(0, 32);
  }

  read(event: RunEvent): void {
    const { runId, firstSeq, fromSeq, brief } = this.stretch;
    this.noteCalls(event);
    if (event.seq === fromSeq) {
      const parentId = fromSeq === firstSeq ? this.caller?.spanId : spanIdOf(runId, firstSeq);
      this.root = this.spanAt(event, genAi.run(brief), parentId);
    }
    if (!this.root) return;
    if (endsRun(event)) this.endRun(this.root, event);
    else this.follow(event);
    this.lastAt = event.at;
  }

  /** A call may have been proposed before the stretch that makes it. */
  private noteCalls(event: RunEvent): void {
    const { type, data } = event;
    if (opensOwnPart(event)) this.childrenOf.clear();
    if ("calls" in data) for (const call of data.calls) this.argumentsOf.set(call.key, call.arguments);
    if (type === "tool.finished" || type === "tool.failed") this.argumentsOf.delete(data.key);
    if (type === "children.started")
      this.childrenOf.set(
        data.key,
        data.runs.map(({ id }) => id),
      );
    if (type === "run.waiting") this.waitingCall = "key" in data ? data.key : undefined;
    if (type === "run.resumed" && this.waitingCall && data.answer?.kind === "allow" && data.answer.arguments)
      this.argumentsOf.set(this.waitingCall, data.answer.arguments);
  }

  private follow(event: RunEvent): void {
    const { brief } = this.stretch;
    const { type, data, at } = event;
    switch (type) {
      case "run.claimed":
      case "run.released":
        // These were lost with their worker, unless they waited. A request to a model gets an end in the journal.
        for (const slot of this.open.keys())
          if (/^(tool|agent)/.test(slot) && slot !== `tool ${this.waitingCall}`)
            this.end(slot, this.lastAt, {}, INTERRUPTED);
        this.waitingCall = undefined;
        return;
      case "model.started":
        this.begin("turn", event, genAi.chat(brief.model, data));
        return;
      case "model.finished":
        this.end("turn", at, genAi.reply(data));
        return;
      case "model.failed":
        this.end("turn", at, genAi.spent(data.usage), data.error);
        return;
      case "question.started": {
        const asked = genAi.chat(data.cheap ? brief.cheapModel : brief.model, data);
        this.begin(`question ${data.key}`, event, asked, `tool ${data.call}`);
        return;
      }
      case "question.finished":
        this.end(`question ${data.key}`, at, genAi.reply(data));
        return;
      case "question.failed":
        this.end(`question ${data.key}`, at, genAi.spent(data.usage), data.error);
        return;
      case "tool.started":
        if (this.open.has(`tool ${data.key}`)) return;
        this.begin(`tool ${data.key}`, event, genAi.toolCall(brief, data, this.argumentsOf.get(data.key)));
        return;
      case "tool.finished":
        this.handOverChildren(data.key);
        this.end(`tool ${data.key}`, at, genAi.toolResult(data.output));
        return;
      case "tool.failed":
        this.handOverChildren(data.key);
        this.end(`tool ${data.key}`, at, {}, data.error);
        return;
      case "agent.started":
        this.begin("agent", event, genAi.agentTurn(brief, data.message));
        return;
      case "agent.finished":
        this.end("agent", at, genAi.reply({ text: data.message }));
        return;
      case "agent.failed":
        this.end("agent", at, {}, data.error);
        return;
      // The journal has only the end of these two.
      case "agent.spent":
        this.begin("moment", event, genAi.chat(brief.model), "agent");
        this.end("moment", at, genAi.spent(data.usage));
        return;
      case "agent.reported":
        if (!AGENTS_TOOLS.includes(data.kind)) return;
        this.begin("moment", event, genAi.agentStep(data), "agent");
        this.end(
          "moment",
          at,
          genAi.toolResult(data.detail),
          data.failed ? { code: "tool_error" } : undefined,
        );
        return;
    }
  }

  private endRun(root: OpenSpan, event: RunEvent): void {
    const { type, data, at } = event;
    // After a failure they may still be running, and a resume will meet them again.
    if (type === "run.cancelled") for (const key of this.childrenOf.keys()) this.handOverChildren(key);
    for (const slot of this.open.keys()) this.end(slot, at, {}, INTERRUPTED);
    const outcome = { attributes: { "runlens.run.status": statusAfter(event) } };
    this.ended.push({ ...root, end: at, outcome, error: "error" in data ? data.error : undefined });
  }

  private handOverChildren(key: string): void {
    const caller = this.open.get(`tool ${key}`) ?? this.root;
    if (caller) for (const id of this.childrenOf.get(key) ?? []) this.endedChildren.push({ id, caller });
  }

  private begin(slot: string, event: RunEvent, operation: genAi.Operation, within = ""): void {
    this.end(slot, event.at, {}, INTERRUPTED);
    this.open.set(slot, this.spanAt(event, operation, (this.open.get(within) ?? this.root)?.spanId));
  }

  private end(slot: string, end: string, outcome: genAi.Facts, error?: Span["error"]): void {
    const span = this.open.get(slot);
    if (span) this.ended.push({ ...span, end, outcome, error });
    this.open.delete(slot);
  }

  private spanAt({ seq, at }: RunEvent, operation: genAi.Operation, parentId: string | undefined): OpenSpan {
    const { runId } = this.stretch;
    return {
      runId,
      seq,
      traceId: this.traceId,
      spanId: spanIdOf(runId, seq),
      parentId,
      operation,
      start: at,
    };
  }
}
