import type { Agents } from "../../agents/agents";
import type { Store } from "../../store";
import type { Transaction } from "../../store/database";
import type { Prisma } from "../../store/generated/client";
import type { Actor } from "../access";
import { audit } from "../audit";
import { Refusal } from "../refusal";
import type {
  ChangeRequirement,
  CreateRequirement,
  ListRequirements,
  RequirementDetail,
  RequirementList,
} from "../shapes/delivery";
import { finishIfDelivered } from "./gates";
import {
  findRequirements,
  lockRequirement,
  type Requirement,
  readRequirement,
  requireAction,
} from "./records";
import { repositoriesOf } from "./staffing";
import { contributorsTo, detailOf, summaryOf } from "./views";

const SHOWN = { all: undefined, open: null, closed: { not: null } };

/** A project's requirements and bugs, and what people do to them apart from tasks and reviews. */
export class Requirements {
  constructor(private readonly parts: { store: Store; agents: Agents }) {}

  /** The newest first. */
  async list({ projectId }: Actor, { show, cursor, limit }: ListRequirements): Promise<RequirementList> {
    const { store, agents } = this.parts;
    const where = { projectId, outcome: SHOWN[show], number: { lt: cursor } };
    const rows = await findRequirements(store.prisma, where, limit + 1);
    const contributors = await contributorsTo(store.prisma, projectId);
    const requirements = rows.slice(0, limit).map((row) => summaryOf(row, contributors));
    return {
      requirements,
      nextCursor: rows.length > limit ? String(requirements.at(-1)?.number) : null,
      repositories: await repositoriesOf(store.prisma, agents, projectId),
    };
  }

  async get({ projectId }: Actor, id: string): Promise<RequirementDetail> {
    const { prisma } = this.parts.store;
    return detailOf(prisma, await readRequirement(prisma, { id, projectId }));
  }

  /** If one has been made from the same item, this gives that. */
  async create(
    actor: Actor,
    request: CreateRequirement,
    evidence?: Omit<Prisma.EvidenceCreateManyInput, "requirementId">,
  ): Promise<RequirementDetail> {
    const { projectId } = actor;
    const { kind = "requirement", title, description = "", responsible = actor.userId } = request;
    const id = await this.parts.store.prisma.$transaction(async (tx) => {
      await tx.$executeRaw`SELECT FROM runlens."Project" WHERE id = ${projectId} FOR NO KEY UPDATE`;
      const item = evidence && { runId: evidence.runId, itemId: evidence.itemId };
      const first = item && (await tx.evidence.findFirst({ where: item }));
      if (first) return first.requirementId;

      await requireContributor(tx, projectId, responsible);
      const repository = await this.repositoryFor(tx, projectId, request.repository);
      const { lastRequirement: number } = await tx.project.update({
        where: { id: projectId },
        data: { lastRequirement: { increment: 1 } },
      });
      const origin = evidence && { fromItem: true, evidence: { create: evidence } };
      const made = await tx.requirement.create({
        data: {
          projectId,
          number,
          kind,
          title,
          description,
          repository,
          responsibleId: responsible,
          ...origin,
        },
      });
      const source = evidence && { sourceId: evidence.runId, revision: evidence.revision };
      await audit(tx, actor, "requirement.created", { requirementId: made.id, number, ...source });
      return made.id;
    });
    return this.get(actor, id);
  }

  change(actor: Actor, id: string, { responsible, ...text }: ChangeRequirement): Promise<RequirementDetail> {
    return this.update(actor, id, async (tx, requirement) => {
      const differs = (field: keyof typeof text) =>
        (text[field] ?? requirement[field]) !== requirement[field];
      if ((["kind", "title", "description", "repository"] as const).some(differs)) {
        const refused =
          "Its text and repository can change only while it has no design, or the design is rejected.";
        requireAction(requirement, "edit", refused);
        if (differs("repository")) await this.repositoryFor(tx, actor.projectId, text.repository);
        await tx.requirement.update({ where: { id }, data: { ...text, version: { increment: 1 } } });
        await audit(tx, actor, "requirement.edited", { requirementId: id });
      }
      if (responsible && responsible !== requirement.responsibleId) {
        await requireContributor(tx, actor.projectId, responsible);
        await tx.requirement.update({ where: { id }, data: { responsibleId: responsible } });
        await audit(tx, actor, "requirement.handed_over", { requirementId: id, userId: responsible });
      }
    });
  }

  finish(actor: Actor, id: string, reason: string): Promise<RequirementDetail> {
    return this.update(actor, id, async (tx, requirement) => {
      requireAction(
        requirement,
        "finish",
        "It can be done only with its change approved, and no task under way.",
      );
      await close(tx, actor, id, "done", reason);
    });
  }

  drop(actor: Actor, id: string, reason?: string): Promise<RequirementDetail> {
    return this.update(actor, id, async (tx, requirement) => {
      requireAction(requirement, "drop", "It cannot be dropped now.");
      await close(tx, actor, id, "dropped", reason);
    });
  }

  reopen(actor: Actor, id: string): Promise<RequirementDetail> {
    return this.update(actor, id, async (tx, requirement) => {
      requireAction(requirement, "reopen", "Only one that was dropped can be reopened.");
      const data = { outcome: null, closedAt: null, closedById: null, reason: null };
      await tx.requirement.update({ where: { id }, data });
      await audit(tx, actor, "requirement.reopened", { requirementId: id });
      await finishIfDelivered(tx, id);
    });
  }

  private async update(
    actor: Actor,
    id: string,
    work: (tx: Transaction, requirement: Requirement) => Promise<void>,
  ): Promise<RequirementDetail> {
    const key = { id, projectId: actor.projectId };
    await this.parts.store.prisma.$transaction(async (tx) => work(tx, await lockRequirement(tx, key)));
    return this.get(actor, id);
  }

  private async repositoryFor(
    tx: Transaction,
    projectId: string,
    named: string | undefined,
  ): Promise<string> {
    const names = await repositoriesOf(tx, this.parts.agents, projectId);
    const repository = named ?? (names.length === 1 ? names[0] : undefined);
    if (repository && names.includes(repository)) return repository;
    throw new Refusal(
      "unknown_repository",
      names.length > 0
        ? `repository: choose from those that the project's employees may touch: ${names.join(", ")}.`
        : "This project has no employee who may touch a repository. The owner sets up employees.",
    );
  }
}

async function close(
  tx: Transaction,
  actor: Actor,
  id: string,
  outcome: "done" | "dropped",
  reason?: string,
) {
  const data = { outcome, closedAt: new Date(), closedById: actor.userId, reason };
  await tx.requirement.update({ where: { id }, data });
  await audit(tx, actor, `requirement.${outcome}`, { requirementId: id });
}

async function requireContributor(tx: Transaction, projectId: string, userId: string): Promise<void> {
  if ((await contributorsTo(tx, projectId)).includes(userId)) return;
  throw new Refusal(
    "invalid_request",
    "responsible: must be a member of the project, and more than a viewer.",
  );
}
