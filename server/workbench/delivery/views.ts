// A requirement as the API gives it.
import { workQuoteSchema } from "../../runtime/contract/work-items";
import type { Transaction } from "../../store/database";
import { may, roleSchema } from "../shapes/access";
import type { GateInfo, RequirementDetail, RequirementSummary, TaskInfo } from "../shapes/delivery";
import type { Requirement, Task } from "./records";

/** The ids of the members who can be responsible for one. */
export async function contributorsTo(db: Transaction, projectId: string): Promise<string[]> {
  const members = await db.member.findMany({ where: { projectId } });
  return members
    .filter(({ role }) => may({ role: roleSchema.parse(role), isOwner: false }, "contribute"))
    .map(({ userId }) => userId);
}

export function summaryOf(requirement: Requirement, contributors: string[]): RequirementSummary {
  const { id, projectId, number, kind, title, repository, responsible, state, waitsFor } = requirement;
  return {
    id,
    projectId,
    number,
    kind,
    title,
    repository,
    responsible: { ...responsible, canAct: contributors.includes(responsible.id) },
    state,
    isDropped: requirement.outcome === "dropped",
    waitsFor,
    createdAt: requirement.createdAt.toISOString(),
  };
}

export async function detailOf(db: Transaction, requirement: Requirement): Promise<RequirementDetail> {
  const { id, description, actions, design, change, draft, closedAt, closedBy, reason } = requirement;
  const evidence = await db.evidence.findUnique({
    where: { requirementId: id },
    include: { run: { select: { file: { select: { name: true } } } } },
  });
  return {
    ...summaryOf(requirement, await contributorsTo(db, requirement.projectId)),
    description,
    evidence: evidence && {
      runId: evidence.runId,
      revision: evidence.revision,
      itemId: evidence.itemId,
      fileName: evidence.run.file?.name ?? null,
      quotes: workQuoteSchema.array().parse(evidence.quotes),
    },
    isEvidenceDeleted: requirement.fromItem && !evidence,
    actions,
    draftId: (draft ?? change ?? design)?.runId ?? null,
    tasks: requirement.tasks.map(taskInfoOf),
    gates: { design: gateOf(design), change: gateOf(change) },
    publication: change?.publication ?? null,
    closed: closedAt && { at: closedAt.toISOString(), by: closedBy, reason },
  };
}

function gateOf(approved: Task | undefined): GateInfo | null {
  const review = approved?.decisions.at(-1);
  return approved && review ? { ...review, runId: approved.runId } : null;
}

function taskInfoOf({
  run,
  runId,
  type,
  status,
  error,
  review,
  decisions,
  employee,
  runtime,
  commit,
}: Task): TaskInfo {
  const { plugin, revision, author, followsId } = run;
  const ofRun = { plugin, revision, author, followsId, createdAt: run.createdAt.toISOString() };
  return { runId, type, status, error, review, decisions, employee, runtime, commit, ...ofRun };
}
