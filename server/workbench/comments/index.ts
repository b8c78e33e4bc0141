import { LRUCache } from "lru-cache";
import type { ComputeWith } from "../../runtime/ports";
import type { Registry } from "../../runtime/registry";
import type { Store } from "../../store";
import type { Transaction } from "../../store/database";
import type { Comment } from "../../store/generated/client";
import { asColumn } from "../../store/tally";
import type { Actor } from "../access";
import { idSchema, type RunSummary } from "../api";
import { audit } from "../audit";
import { Refusal } from "../refusal";
import { requireDraft } from "../reviews";
import type { Runs } from "../runs";
import { type AddComment, MOST_COMMENTS, type Thread, type ThreadList } from "../shapes/comments";
import { Subjects } from "./subjects";

type Anchor = Pick<Comment, "subject" | "label" | "document" | "passage">;
type Place = Pick<Thread, "line" | "outdated">;

/** Threads on a draft's parts and passages. They outlast what they are about. */
export class Comments {
  // Open pages keep asking, and a revision never changes. It holds no text, so a deletion need not clear it.
  private readonly places = new LRUCache<string, Place>({ max: 20_000 });

  constructor(
    private readonly parts: { store: Store; runs: Runs; registry: Registry; computeWith: ComputeWith },
  ) {}

  /** The oldest first, as they stand in a revision: by default the latest. */
  async list(actor: Actor, runId: string, number?: number): Promise<ThreadList> {
    const run = await this.parts.runs.summary(actor, runId);
    const revision = number ?? run.revision;
    const rows = await this.parts.store.prisma.comment.findMany({
      where: { runId },
      include: { author: { select: { id: true, name: true } } },
      orderBy: { id: "asc" },
    });
    let subjects: Subjects | undefined;
    const threads = new Map<string, Thread>();
    for (const row of rows) {
      const { subject, label, document, id, author, text } = row;
      const key = `${runId} ${revision} ${subject}`;
      let place = this.places.get(key);
      if (!place) {
        subjects ??= await this.subjectsOf(run, revision);
        place = await placeOf(row, subjects);
        this.places.set(key, place);
      }
      const comments = threads.get(subject)?.comments ?? [];
      comments.push({ id, author, text, revision: row.revision, createdAt: row.createdAt.toISOString() });
      threads.set(subject, {
        subject,
        label,
        document,
        ...place,
        resolved: row.resolvedAt !== null,
        comments,
      });
    }
    return { revision, threads: [...threads.values()] };
  }

  /** A reply to a resolved thread reopens it. */
  async add(actor: Actor, runId: string, request: AddComment): Promise<{ id: string; subject: string }> {
    const run = requireDraft(await this.parts.runs.summary(actor, runId));
    const { text, revision = run.revision } = request;
    const anchor = await this.anchorOf(run, request, await this.subjectsOf(run, revision));
    const { subject } = anchor;
    return this.inTurn(runId, async (tx) => {
      if ((await tx.comment.count({ where: { runId } })) >= MOST_COMMENTS)
        throw new Refusal(
          "too_many",
          `A run can have ${MOST_COMMENTS.toLocaleString("en")} comments, and this one does.`,
        );
      await tx.comment.updateMany({ where: { runId, subject }, data: { resolvedAt: null } });
      const { id } = await tx.comment.create({
        data: { ...anchor, runId, authorId: actor.userId, revision, text },
      });
      await audit(tx, actor, "comment.added", { runId, commentId: id, revision });
      return { id, subject };
    });
  }

  /** A thread is resolved by naming its last comment, so that a reply which crosses with that is not closed unread. */
  async resolve(actor: Actor, runId: string, commentId: string, resolved: boolean): Promise<void> {
    await this.change(actor, runId, commentId, async (tx, { subject }) => {
      if (resolved && (await tx.comment.count({ where: { runId, subject, id: { gt: commentId } } })))
        throw new Refusal(
          "stale_answer",
          "The thread has a newer reply. Read it, and then resolve the thread.",
        );
      const { count } = await tx.comment.updateMany({
        where: { runId, subject, resolvedAt: resolved ? null : { not: null } },
        data: { resolvedAt: resolved ? new Date() : null },
      });
      if (count > 0)
        await audit(tx, actor, resolved ? "comment.resolved" : "comment.reopened", { runId, commentId });
    });
  }

  async delete(actor: Actor, runId: string, commentId: string): Promise<void> {
    await this.change(actor, runId, commentId, async (tx, { authorId }) => {
      if (authorId !== actor.userId) throw new Refusal("forbidden", "Only its author can delete a comment.");
      await tx.comment.delete({ where: { id: commentId } });
      await audit(tx, actor, "comment.deleted", { runId, commentId });
    });
  }

  private async change(
    actor: Actor,
    runId: string,
    id: string,
    work: (tx: Transaction, comment: Comment) => Promise<void>,
  ): Promise<void> {
    await this.parts.runs.summary(actor, runId);
    await this.inTurn(runId, async (tx) => {
      const comment =
        idSchema.safeParse(id).success && (await tx.comment.findFirst({ where: { id, runId } }));
      if (!comment) throw new Refusal("not_found", "The run has no such comment. It may have been deleted.");
      await work(tx, comment);
    });
  }

  private inTurn<Result>(runId: string, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const { prisma, journal } = this.parts.store;
    return prisma.$transaction(async (tx) => {
      await journal.lock(tx, runId, {});
      return work(tx);
    });
  }

  private async anchorOf(
    run: RunSummary,
    { subject = "", passage }: AddComment,
    subjects: Subjects,
  ): Promise<Anchor> {
    if (passage) {
      const { document, fromLine, toLine } = passage;
      const found = (await subjects.passages(document))?.at(fromLine, toLine);
      if (found) return { ...found, document };
      throw new Refusal(
        "invalid_request",
        "passage: must name lines that have words, in one of the run's Markdown documents.",
      );
    }
    const named = (await subjects.parts())?.get(subject);
    const label = named && asColumn(named);
    if (label !== undefined) return { subject, label, document: null, passage: null };
    const thread = await this.parts.store.prisma.comment.findFirst({
      where: { runId: run.id, subject },
      select: { subject: true, label: true, document: true, passage: true },
      orderBy: { id: "desc" },
    });
    if (thread) return thread;
    throw new Refusal(
      "invalid_request",
      `subject: the documents have no part “${subject}”, and no thread is about one.`,
    );
  }

  private async subjectsOf(run: RunSummary, revision: number): Promise<Subjects> {
    const { store, runs, registry, computeWith } = this.parts;
    const state = await runs.revision(run, revision);
    return new Subjects({
      state,
      plugin: registry.find(run.plugin),
      blobs: store.blobs.ofRun(run.id),
      computeWith,
    });
  }
}

async function placeOf({ subject, document, passage }: Anchor, subjects: Subjects): Promise<Place> {
  if (document === null) return { line: null, outdated: (await subjects.parts())?.has(subject) === false };
  const line = (await subjects.passages(document))?.lineOf(subject, passage ?? "") ?? null;
  return { line, outdated: line === null };
}
