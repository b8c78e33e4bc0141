import { logFault } from "../../log";
import type { Store } from "../../store";
import type { Transaction } from "../../store/database";
import { withDependants } from "../../store/eraser";
import type { Actor } from "../access";
import { audit } from "../audit";
import { Refusal } from "../refusal";
import type { Runs } from "../runs";
import type { DeletionPlan } from "../shapes/deletion";
import { rootsOf, scopeOf, scopeOfProject, type Target, whatGoes, whatStays } from "./scope";

/** Asked under the locks, about all the runs that would go. */
type Condition = (tx: Transaction, runIds: string[]) => Promise<boolean>;

/** Deletes a run, a file, a requirement or a project for good, and says beforehand what that takes with it. */
export class Deletions {
  constructor(private readonly parts: { store: Store; runs: Runs }) {}

  async plan(actor: Actor, target: Target): Promise<DeletionPlan> {
    const db = this.parts.store.prisma;
    const scope =
      target.kind === "project"
        ? scopeOfProject(actor)
        : await scopeOf(db, actor, target, await withDependants(db, rootsOf(actor, target)));
    return {
      refusal: scope.refusal?.message ?? null,
      goes: await whatGoes(db, target, scope),
      stays: await whatStays(db, target, scope),
    };
  }

  /** It is gone for everyone in one transaction. This resolves once the last of it is erased as well. */
  async delete(actor: Actor, target: Target, onlyIf?: Condition): Promise<void> {
    const { store, runs } = this.parts;
    const runIds = await store.prisma.$transaction((tx) =>
      target.kind === "project" ? this.removeProject(tx, actor) : this.remove(tx, actor, target, onlyIf),
    );
    runs.forget(runIds);
    // So that a worker drops the call that it has in flight, and streams end.
    for (const id of runIds) store.feed.announce(id);
    await store.eraser.sweep().catch((error: unknown) => {
      logFault(`erasing the ${target.kind} ${target.id}`, error);
      throw new Refusal(
        "unavailable",
        "It is deleted, but some of its text is not erased yet. RunLens will try again by itself.",
      );
    });
  }

  private async remove(tx: Transaction, actor: Actor, target: Target, onlyIf?: Condition): Promise<string[]> {
    const { eraser } = this.parts.store;
    const roots = rootsOf(actor, target);
    const lockRuns = () => eraser.lockRuns(tx, () => withDependants(tx, roots));
    // The runs come before their file, as for a run that starts children, and again for any that slipped in.
    await lockRuns();
    await tx.$executeRaw`
      SELECT FROM runlens."File"
      WHERE id IN (${target.id}, (SELECT "fileId" FROM runlens."Run" WHERE id = ${target.id})) FOR UPDATE`;
    if (target.kind === "requirement")
      await tx.$executeRaw`SELECT FROM runlens."Requirement" WHERE id = ${target.id} FOR UPDATE`;
    const runIds = await lockRuns();
    const { runs, file, fileGoes, refusal } = await scopeOf(tx, actor, target, runIds);
    if (refusal) throw refusal;
    if (onlyIf && !(await onlyIf(tx, runIds))) throw new Refusal("not_deletable", "It is still needed.");

    const named = await tx.run.findMany({ where: { ...runs, OR: [{ role: null }, { id: target.id }] } });
    for (const { id } of named) await audit(tx, actor, "run.deleted", { runId: id });
    const evaluations = await tx.evaluation.findMany({ where: { trials: { some: { run: runs } } } });
    for (const { id } of evaluations) {
      await tx.evaluation.delete({ where: { id } });
      await audit(tx, actor, "evaluation.deleted", { evaluationId: id });
    }
    await eraser.removeRuns(tx, runIds);
    if (target.kind === "requirement") {
      await tx.requirement.delete({ where: { id: target.id } });
      await audit(tx, actor, "requirement.deleted", { requirementId: target.id });
    }
    if (file && fileGoes) {
      await eraser.removeFiles(tx, [file]);
      await audit(tx, actor, "file.deleted", { fileId: file.id });
    }
    return runIds;
  }

  private async removeProject(tx: Transaction, actor: Actor): Promise<string[]> {
    const { runs, refusal } = scopeOfProject(actor);
    if (refusal) throw refusal;
    const all = await tx.run.findMany({ where: runs, select: { id: true } });
    await this.parts.store.eraser.removeProject(tx, actor.projectId);
    await audit(tx, actor, "project.deleted");
    return all.map(({ id }) => id);
  }
}
