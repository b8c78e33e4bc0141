import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { isFinished, type RunEvent, statusAfter } from "@/server/runtime/events";
import { sha256 } from "@/server/runtime/hash";
import { type Client, ifRefused } from "./client";
import { JOBS, type Job } from "./jobs";
import type { Random } from "./random";
import type { Post, Visit } from "./records";

const ARRIVAL_MS = 800;
const MOST_AT_ONCE = 24;
const READING_MS = 300;
const PERCENT = { cancel: 12, edit: 40, review: 50 };

const created = z.object({ id: z.string() });
const digested = z.object({ digest: z.string() });
const saved = z.object({ revision: z.int().nullable(), manifest: digested });

/** The users. Each uploads a file, starts a run, follows it, answers it, and may cancel, edit or review it. */
export class Load {
  readonly visits: Visit[] = [];
  readonly underWay = new Set<Promise<void>>();
  /** When a user last got any further. */
  progressAt = Date.now();

  constructor(
    private readonly client: Client,
    private readonly posts: readonly Post[],
    private readonly random: Random,
  ) {}

  /** Returns what stops them coming. */
  arriveSteadily(): () => void {
    const jobs = JOBS.flatMap((job) => Array<Job>(job.weight).fill(job));
    const timer = setInterval(() => {
      if (this.underWay.size < MOST_AT_ONCE) this.arrive(this.random.pick(jobs), { mayCancel: true });
    }, ARRIVAL_MS);
    return () => clearInterval(timer);
  }

  arrive(job: Job, { mayCancel = false } = {}): void {
    const label = `${job.name} ${this.visits.length + 1}`;
    const visit: Visit = { job: job.name, label, streamed: [], connections: 0, answers: [] };
    const random = this.random.of(this.visits.push(visit));
    visit.trouble = "was never served to the end";
    const done = this.visit(job, visit, random, mayCancel && random.percent(PERCENT.cancel))
      .then(
        () => undefined,
        (error: unknown) => (Object(error).name === "AbortError" ? visit.trouble : String(error)),
      )
      .then((trouble) => {
        visit.trouble = trouble;
        this.progressAt = Date.now();
        this.underWay.delete(done);
      });
    this.underWay.add(done);
  }

  private async visit(job: Job, visit: Visit, random: Random, cancels: boolean): Promise<void> {
    const { client } = this;
    const { name, text } = job.file(visit.label);
    const { id: file } = await client.post(`/api/files?name=${name}`, text, created);
    visit.upload = { id: file, sha256: sha256(text) };

    const { input, ...request } = job.request;
    const goal = request.planner === "workflow" ? null : visit.label;
    // Approved runs would otherwise shape the later ones' documents.
    const body = { ...request, goal, input: { ...input, file }, fresh: true };
    const { id } = await client.post("/api/runs", body, created, { "idempotency-key": visit.label });
    visit.runId = id;

    const [status] = await Promise.all([
      this.follow(id, visit, random),
      cancels && this.cancel(id, visit, random),
    ]);
    if (status !== "succeeded") return;
    if (request.plugin === "file_summary" && random.percent(PERCENT.edit)) await this.edit(id, visit);
    if (random.percent(PERCENT.review)) await this.review(id, visit, random);
  }

  /** Resolves with the status in which the run ended. */
  private async follow(id: string, visit: Visit, random: Random): Promise<string> {
    const answering: Promise<void>[] = [];
    for (;;) {
      const last = visit.streamed.at(-1);
      const status = last && statusAfter(last);
      if (status && isFinished(status)) return Promise.all(answering).then(() => status);
      visit.connections += 1;
      await this.client.stream(id, last?.seq ?? 0, random.between(1000, 8000), (event) => {
        visit.streamed.push(event);
        if (event.type !== "run.claimed") this.progressAt = Date.now();
        if (event.type !== "run.waiting") return;
        const answer = this.answer(id, visit, event);
        answer.catch(() => {});
        answering.push(answer);
      });
    }
  }

  /** They allow any call unread, unless they are told that it is in doubt. Then they look in the channel. */
  private async answer(id: string, visit: Visit, { seq, data }: RunEvent & { type: "run.waiting" }) {
    if (data.for !== "approval") return;
    await sleep(READING_MS);
    const isThere = data.outcomeUnknown && this.posts.some(({ text }) => text === visit.label);
    const answer = { seq, decision: isThere ? "deny" : "allow" } as const;
    // It is refused after a cancel, or if an earlier try went through.
    if (await this.client.post(`/api/runs/${id}/resume`, { answer }, created).catch(ifRefused(409)))
      visit.answers.push(answer);
  }

  private async cancel(id: string, visit: Visit, random: Random): Promise<void> {
    await sleep(random.between(0, 3000));
    visit.cancel = "asked";
    if (await this.client.post(`/api/runs/${id}/cancel`, {}, created).catch(ifRefused(409)))
      visit.cancel = "acknowledged";
  }

  private async edit(id: string, visit: Visit): Promise<void> {
    const body = { base: 1, edit: { document: "summary.md", text: `# Rewritten\n\nFor ${visit.label}.` } };
    const answer = await this.client.post(`/api/runs/${id}/revisions`, body, saved).catch(ifRefused(409));
    if (answer?.revision) visit.edit = { revision: answer.revision, digest: answer.manifest.digest };
  }

  private async review(id: string, visit: Visit, random: Random): Promise<void> {
    const { digest } = await this.client.get(`/api/runs/${id}/documents`, digested);
    const body = { decision: random.pick(["approve", "reject"]), digest };
    visit.reviewId = (await this.client.post(`/api/runs/${id}/reviews`, body, created)).id;
  }
}
