import { type Limits, waitsForPerson } from "../../runtime/events";
import type { RunState } from "../../runtime/state";
import type { Transaction } from "../../store/database";
import { Refusal } from "../refusal";
import { withinBudget } from "./budget";
import { lockRequirement, notNow, type Requirement, readRequirement } from "./records";
import { lockEmployee } from "./staffing";
import { standingOf } from "./standing";
import { requireDailyBudget, requireEnforceable, type TaskParts } from "./task-plan";

/** The limits that a task may go on with, and what to do in the transaction that resumes it. */
export async function planResume(
  parts: TaskParts,
  id: string,
  runId: string,
  { brief, status }: RunState,
  wanted: Limits,
) {
  const { prisma } = parts.store;
  const isWaiting = waitsForPerson(status);
  const check = async (db: Transaction, requirement: Requirement) => {
    const { outcome, projectId, repository } = requirement;
    // In the transaction, the run's row already says that it is queued.
    const tasks = requirement.tasks.map((each) => (each.runId === runId ? { ...each, status } : each));
    const { actions } = standingOf({ ...requirement, tasks });
    const task = tasks.at(-1);
    if (task?.runId !== runId || !(isWaiting ? !outcome : actions.includes("resume")))
      throw notNow(requirement, "The requirement has moved on, so this task cannot be resumed.");
    const work = { projectId, repository, needs: brief.assignment?.capabilities ?? [] };
    const limits = await withinBudget(db, await lockEmployee(db, work, task.employee.id), wanted, runId);
    requireEnforceable(limits, brief);
    return limits;
  };
  const limits = await check(prisma, await readRequirement(prisma, { id }));
  if (!isWaiting) await requireDailyBudget(parts);
  const reserve = async (tx: Transaction) => {
    const { maxTokens, maxCost } = await check(tx, await lockRequirement(tx, { id }));
    if (maxTokens < limits.maxTokens || (maxCost ?? Number.POSITIVE_INFINITY) < (limits.maxCost ?? 0))
      throw new Refusal("budget_spent", "Another task has just drawn on the employee's budget. Try again.");
    await tx.task.update({
      where: { runId },
      data: { maxTokens: limits.maxTokens, maxCost: limits.maxCost },
    });
  };
  return { limits, reserve };
}
