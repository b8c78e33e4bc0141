import { manifestOf } from "../runtime/manifest";
import type { Store } from "../store";
import type { Prisma } from "../store/generated/client";
import type { Actor } from "./access";
import { type CreateReview, type Decision, decisionSchema, type ReviewInfo, type ReviewState } from "./api";
import { Refusal } from "./refusal";
import type { Runs } from "./runs";

const STATE_AFTER: Record<Decision, ReviewState> = {
  approve: "approved",
  request_changes: "changes_requested",
  reject: "rejected",
};
const WITH_REVIEWER = { reviewer: { select: { name: true } } };

/** People's decisions on drafts. The latest stands, and the earlier ones are kept. */
export class Reviews {
  constructor(private readonly parts: { store: Store; runs: Runs }) {}

  async list(actor: Actor, runId: string): Promise<ReviewInfo[]> {
    await this.parts.runs.summary(actor, runId);
    const rows = await this.parts.store.prisma.review.findMany({
      where: { runId },
      include: WITH_REVIEWER,
      orderBy: { id: "asc" },
    });
    return rows.map(infoOf);
  }

  async decide(
    actor: Actor,
    runId: string,
    { decision, digest, comment }: CreateReview,
  ): Promise<ReviewInfo> {
    const { role } = await this.parts.runs.summary(actor, runId);
    if (role) throw new Refusal("not_reviewable", `This is a ${role} run, which has no draft to review.`);
    const state = await this.parts.runs.state(actor, runId);
    if (state.status !== "succeeded") {
      throw new Refusal(
        "not_reviewable",
        `Only a run that has succeeded has a draft to review. This one is ${state.status}.`,
      );
    }
    const { revision, digest: current } = manifestOf(state);
    if (digest !== current) {
      throw new Refusal(
        "stale_digest",
        "That digest is not the current revision's. Load the documents again, and decide on those.",
      );
    }
    return this.parts.store.prisma.$transaction(async (tx) => {
      // First, since it locks the row: two decisions at once are then listed in the order they took effect.
      await tx.run.update({ where: { id: runId }, data: { reviewState: STATE_AFTER[decision] } });
      const data = { runId, reviewerId: actor.userId, revision, digest, decision, comment: comment || null };
      return infoOf(await tx.review.create({ data, include: WITH_REVIEWER }));
    });
  }
}

function infoOf(row: Prisma.ReviewGetPayload<{ include: typeof WITH_REVIEWER }>): ReviewInfo {
  const { id, revision, digest, comment, reviewer } = row;
  return {
    id,
    decision: decisionSchema.parse(row.decision),
    revision,
    digest,
    comment,
    reviewer,
    createdAt: row.createdAt.toISOString(),
  };
}
