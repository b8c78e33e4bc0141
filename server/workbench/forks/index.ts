import { fold } from "../../runtime/fold";
import { callsAfter, readPrefix } from "../../runtime/forks";
import { sha256 } from "../../runtime/hash";
import type { Store } from "../../store";
import { wakeRun } from "../../store/queue";
import type { Actor } from "../access";
import { audit } from "../audit";
import { type Launcher, refuseIfDeleted, type Started } from "../launcher";
import { Refusal } from "../refusal";
import type { Runs } from "../runs";
import type { ForkOrigin, ForkPreview, ForkRun } from "../shapes/forks";
import { type BriefParts, forkBrief } from "./brief";
import { notesForNow } from "./notes";

/** New runs that go on from an event of another, with a copy of all that came before it. */
export class Forks {
  constructor(
    private readonly parts: BriefParts & { store: Store; runs: Runs; launcher: Launcher; enqueue: boolean },
  ) {}

  /** Sent again with the same key, the same request gives the same fork. */
  async start(
    actor: Actor,
    runId: string,
    request: ForkRun,
    idempotencyKey: string | null,
  ): Promise<Started> {
    const { store, launcher, enqueue } = this.parts;
    const { atSeq } = request;
    const { brief, prefix } = await this.prepare(actor, runId, request);
    const callsElsewhere = await callsAfter(store.journal, runId, prefix.state);
    // A follow-up's fork holds the same copy of the draft that it follows, so it is a follow-up too.
    const { fileId, followsId } = await store.prisma.run.findUniqueOrThrow({ where: { id: runId } });
    const requestHash = sha256(JSON.stringify([runId, request]));
    const row = {
      projectId: actor.projectId,
      authorId: actor.userId,
      fileId,
      followsId,
      requestHash,
      idempotencyKey,
    };
    return launcher.once(row, () =>
      store.prisma
        .$transaction(async (tx) => {
          const kept = { runId, atSeq, blobs: prefix.blobs };
          const fork = await store.newRuns.fork(tx, row, kept, { ...brief, callsElsewhere });
          await audit(tx, actor, "run.forked", { runId, atSeq, forkId: fork.id });
          if (enqueue) await wakeRun(tx, fork.id);
          return fork;
        })
        .catch(refuseIfDeleted),
    );
  }

  async preview(actor: Actor, runId: string, request: ForkRun): Promise<ForkPreview> {
    const { brief, prefix } = await this.prepare(actor, runId, request);
    const data = { by: actor.userId, runId, brief };
    const state = fold(
      [{ seq: request.atSeq + 1, at: new Date().toISOString(), type: "run.forked", data }],
      prefix.state,
    );
    const models = [brief.model, brief.cheapModel].filter((model) => model !== null);
    return {
      reused: state.metrics,
      callsToMake: state.pendingCalls.map(({ tool }) => tool),
      proposedAt: state.pendingCalls.length > 0 ? prefix.lastTurnSeq : null,
      models: models.map(({ provider, name, hostname }) => ({ provider, name, hostname })),
      hasPrices: models.length > 0 && models.every(({ prices }) => prices),
      notes: [...brief.notes, ...notesForNow(request, state)],
    };
  }

  async origin(actor: Actor, runId: string): Promise<ForkOrigin> {
    const { fork } = await this.parts.runs.state(actor, runId);
    return { origin: fork && { atSeq: fork.atSeq, reused: fork.reused } };
  }

  private async prepare(actor: Actor, runId: string, request: ForkRun) {
    const { store, runs } = this.parts;
    const { brief, limits, seq } = await runs.state(actor, runId);
    if (brief.parent?.role === "child") {
      throw new Refusal(
        "not_forkable",
        "A child run only reports to its parent. Fork the parent before it starts its child runs.",
      );
    }
    if (request.atSeq > seq) throw new Refusal("invalid_request", `atSeq: the run's last event is ${seq}.`);
    const prefix = await readPrefix(store.journal, runId, request.atSeq);
    return { prefix, brief: await forkBrief(this.parts, { ...brief, limits }, prefix.state, request) };
  }
}
