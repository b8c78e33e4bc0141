import { plainMessage } from "@/components/runs/limits";
import type {
  RequirementDetail,
  RequirementKind,
  RequirementState,
  RequirementSummary,
  TaskInfo,
  TaskType,
  Waiting,
} from "@/server/workbench/shapes/delivery";

export const requirementHref = (id: string) => `/requirements/${encodeURIComponent(id)}`;

export const KIND_TITLES: Record<RequirementKind, string> = { requirement: "Requirement", bug: "Bug" };
export const TASK_TITLES: Record<TaskType, string> = { design: "Design", change: "Change" };
export const TASK_ORDERS: Record<TaskType, string> = {
  design: "Draft the design",
  change: "Make the change",
};

export const STATE_TITLES: Record<RequirementState, string> = {
  proposed: "Proposed",
  design_drafted: "Design drafted",
  design_approved: "Design approved",
  change_drafted: "Change drafted",
  change_approved: "Change approved",
  done: "Done",
};

export function whom({ from }: Waiting, { responsible }: RequirementSummary, userId: string): string {
  return {
    responsible: responsible.id === userId ? "you" : responsible.name,
    employee: "an employee",
    reviewer: "a reviewer",
    runlens: "RunLens",
    forge: "the pull request",
  }[from];
}

/** The failure that it is waiting for someone to deal with, if there is one. */
export function causeOf({ waitsFor, tasks, publication }: RequirementDetail): string | null {
  if (waitsFor?.for === "publication") return publication?.error ?? null;
  const error = tasks.find(({ runId }) => runId === waitsFor?.runId)?.error;
  return error ? plainMessage(error) : null;
}

export const isOnPeople = ({ from }: Waiting) => from === "responsible" || from === "reviewer";

/** "Design", and "Design 2" for the next of its type. */
export function nameOfTask(task: TaskInfo, tasks: TaskInfo[]): string {
  const place = tasks.filter(({ type }) => type === task.type).indexOf(task);
  return place > 0 ? `${TASK_TITLES[task.type]} ${place + 1}` : TASK_TITLES[task.type];
}
