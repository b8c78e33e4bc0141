import { LRUCache } from "lru-cache";
import { isFinished, type RunEvent } from "../../runtime/events";
import type { LiveReplies } from "../../runtime/models/live-replies";
import type { Store } from "../../store";
import type { Actor } from "../access";
import type { Download } from "../documents";
import { Refusal } from "../refusal";
import type { Runs } from "../runs";
import type { Cause, Inspected, LiveReply, RebuiltRequest } from "../shapes/inspection";
import { causeOf } from "./cause";
import { describeRequest, rebuild } from "./rebuild";
import { RunIndex } from "./run-index";

const EVENTS_KEPT = 300_000;
// So long may a deleted run stay in memory, where no request reaches it.
const INDEX_KEPT_MS = 5 * 60_000;
const FIRST_TAIL = 1000;
const LIVE_CHARACTERS = 8000;

interface Indexing {
  index: RunIndex;
  /** Settles when the reads that were asked for so far are over. */
  reading: Promise<unknown>;
}

/** Explains single events of a run by the rest of its journal. */
export class Inspection {
  private readonly indexes = new LRUCache<string, Indexing>({
    max: 50,
    maxSize: EVENTS_KEPT,
    ttl: INDEX_KEPT_MS,
    ttlAutopurge: true,
  });

  constructor(private readonly parts: { store: Store; runs: Runs; liveReplies?: LiveReplies }) {}

  /** It reads back from the end only until the cause lies well within what it has read. */
  async cause(actor: Actor, runId: string): Promise<Cause | null> {
    const { status, lastSeq } = await this.parts.runs.summary(actor, runId);
    if (status !== "failed" && status !== "timed_out") return null;
    // A run has few checks, and they may lie far apart.
    const checks = await this.checksOf(runId);
    let tail: RunEvent[] = [];
    for (let length = FIRST_TAIL; ; length *= 4) {
      const after = Math.max(0, lastSeq - length);
      tail = (await this.between(runId, after, lastSeq - tail.length)).concat(tail);
      const earlier = checks.filter(({ seq }) => seq <= after);
      const cause = causeOf([...earlier, ...tail]);
      const isWhole =
        !cause || cause.seq > lastSeq - length / 2 || checks.some(({ seq }) => seq === cause.seq);
      if (after === 0 || isWhole) return cause;
    }
  }

  async events(actor: Actor, runId: string, seqs: number[]): Promise<Inspected> {
    const { status, lastSeq } = await this.parts.runs.summary(actor, runId);
    const events: RunEvent[] = [];
    for (const seq of [...new Set(seqs)].sort((a, b) => a - b)) events.push(await this.event(runId, seq));

    const start = events.findLast((event) => event.type === "tool.started");
    const check = events.findLast((event) => event.type === "check.finished");
    // A call that is refused fails in the event after its start.
    const [next] = start ? await this.parts.store.journal.read(runId, start.seq, 1) : [];
    const error =
      next?.type === "tool.failed" && next.data.key === start?.data.key ? next.data.error : undefined;
    return {
      events,
      call: start ? (await this.indexUpTo(runId, start.seq)).calls.contextOf(start.seq, error) : null,
      check: check
        ? (await this.indexUpTo(runId, lastSeq)).checks.contextOf(check.seq, !isFinished(status))
        : null,
    };
  }

  async request(actor: Actor, runId: string, seq: number): Promise<RebuiltRequest> {
    return describeRequest(...(await this.sourcesOfRequest(actor, runId, seq)));
  }

  /** The very bytes that are hashed. */
  async requestJson(actor: Actor, runId: string, seq: number): Promise<Download> {
    const { request } = await rebuild(...(await this.sourcesOfRequest(actor, runId, seq)));
    const json = Buffer.from(JSON.stringify(request));
    async function* bytes() {
      yield json;
    }
    return { name: `request-${seq}.json`, mediaType: "application/json", size: json.length, bytes: bytes() };
  }

  async liveReply(actor: Actor, runId: string, seq: number): Promise<LiveReply> {
    await this.parts.runs.summary(actor, runId);
    const text = this.parts.liveReplies?.soFar(runId, seq);
    return { text: text?.slice(-LIVE_CHARACTERS) ?? null, characters: text?.length ?? 0 };
  }

  private async sourcesOfRequest(actor: Actor, runId: string, seq: number) {
    await this.parts.runs.summary(actor, runId);
    const event = await this.event(runId, seq);
    if (event.type !== "model.started" && event.type !== "question.started")
      throw new Refusal("not_found", `Event ${seq} is ${event.type}, which starts no request to a model.`);
    const { requests } = await this.indexUpTo(runId, seq);
    return [event, requests, this.parts.store.blobs.ofRun(runId)] as const;
  }

  private async event(runId: string, seq: number): Promise<RunEvent> {
    const [event] = await this.parts.store.journal.read(runId, seq - 1, 1);
    if (!event) throw new Refusal("not_found", `The run has no event ${seq}.`);
    return event;
  }

  private async between(runId: string, after: number, last: number): Promise<RunEvent[]> {
    const events: RunEvent[] = [];
    for await (const page of this.parts.store.journal.pages(runId, after))
      if (events.push(...page) >= last - after) break;
    return events.slice(0, last - after);
  }

  private async checksOf(runId: string): Promise<RunEvent[]> {
    const rows = await this.parts.store.prisma.runEvent.findMany({
      where: { runId, type: "check.finished" },
      select: { seq: true },
      orderBy: { seq: "asc" },
    });
    return Promise.all(rows.map(({ seq }) => this.event(runId, seq)));
  }

  /** Each event is read once, however many ask at the same time. */
  private async indexUpTo(runId: string, seq: number): Promise<RunIndex> {
    const indexing = this.indexes.get(runId) ?? { index: new RunIndex(), reading: Promise.resolve() };
    const { index } = indexing;
    const readOn = async () => {
      if (index.seq >= seq) return;
      for await (const page of this.parts.store.journal.pages(runId, index.seq))
        if (index.add(page).seq >= seq) return;
    };
    const reading = index.seq >= seq ? undefined : indexing.reading.then(readOn);
    const size = Math.min(EVENTS_KEPT, Math.max(seq, index.seq));
    this.indexes.set(runId, { index, reading: reading?.catch(() => {}) ?? indexing.reading }, { size });
    await reading;
    return index;
  }
}
