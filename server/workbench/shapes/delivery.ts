// Requirements, their tasks and publications, and digital employees. docs/api.md has the routes.
import { z } from "zod";
import { type Assignment, type RuntimeId, runtimeIdSchema } from "@/server/runtime/agents/shapes";
import { type Capability, capabilitySchema } from "@/server/runtime/contract/coding";
import type { WorkItem, WorkQuote } from "@/server/runtime/contract/work-items";
import { type Failure, type Limits, limitsSchema, type RunStatus } from "@/server/runtime/events";
import { idSchema, type ReviewInfo, type ReviewState, storable } from "../api";

type Named = { id: string; name: string };

export const REQUIREMENT_STATES = [
  "proposed",
  "design_drafted",
  "design_approved",
  "change_drafted",
  "change_approved",
  "done",
] as const;
export type RequirementState = (typeof REQUIREMENT_STATES)[number];

export const requirementKindSchema = z.enum(["requirement", "bug"]);
export type RequirementKind = z.infer<typeof requirementKindSchema>;

export const taskTypeSchema = z.enum(["design", "change"]);
export type TaskType = z.infer<typeof taskTypeSchema>;

export const TITLE_CHARACTERS = 200;
export const DESCRIPTION_CHARACTERS = 20_000;

export const createRequirementSchema = z.strictObject({
  /** By default `requirement`. */
  kind: requirementKindSchema.optional(),
  title: storable(TITLE_CHARACTERS).min(1),
  description: storable(DESCRIPTION_CHARACTERS).optional(),
  /** A member's id. By default whoever asks. */
  responsible: storable(100).min(1).optional(),
  /** It may be left out if the project has only one. */
  repository: storable(200).min(1).optional(),
});
export type CreateRequirement = z.infer<typeof createRequirementSchema>;

/** All but `responsible` need the action `edit`. */
export const changeRequirementSchema = createRequirementSchema.partial();
export type ChangeRequirement = z.infer<typeof changeRequirementSchema>;

/** The kind, title and description are the item's, unless they are given. */
export const fromItemSchema = changeRequirementSchema;

export const listRequirementsSchema = z.object({
  /** `closed` is done or dropped. */
  show: z.enum(["all", "open", "closed"]).default("all"),
  cursor: z.coerce.number().pipe(z.int32().min(1)).optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});
export type ListRequirements = z.infer<typeof listRequirementsSchema>;

/** Whether it is a design or a change follows from the requirement's state. */
export const startTaskSchema = z.strictObject({
  /** By default the last task's, or else the first who can do it. */
  employee: idSchema.nullish(),
  runtime: runtimeIdSchema.nullish(),
  /** Added to what reviewers asked for. A further change to an approved one needs some. */
  requests: z.array(storable(10_000).min(1)).max(50).nullish(),
  limits: limitsSchema.partial().nullish(),
});
export type StartTask = z.infer<typeof startTaskSchema>;

export const doneSchema = z.strictObject({ reason: storable(2000).min(1) });
export const dropSchema = doneSchema.partial();

export const DEFAULT_TASK_LIMITS = {
  maxIterations: 200,
  maxToolCalls: 500,
  maxTokens: 5_000_000,
  timeoutMs: 60 * 60_000,
} satisfies Partial<Limits>;

/** What its state allows. Whether a person may do it depends on their role as well. */
export type RequirementAction =
  | "edit"
  | "start_design"
  | "start_change"
  /** The latest task. */
  | "resume"
  /** On the draft `draftId`. */
  | "decide"
  /** Its approval, by requesting changes to it or rejecting it. */
  | "withdraw"
  | "finish"
  | "drop"
  | "reopen";

export interface Waiting {
  for: "start" | "task" | "answer" | "review" | "publication" | "ci" | "merge" | "fix" | "finish";
  from: "responsible" | "employee" | "reviewer" | "runlens" | "forge";
  /** A whole sentence. */
  message: string;
  /** The run to open, if there is one. */
  runId: string | null;
}

export interface RequirementSummary {
  id: string;
  projectId: string;
  number: number;
  kind: RequirementKind;
  title: string;
  repository: string;
  /** `canAct` is false once they have left the project, or may only view it. */
  responsible: Named & { canAct: boolean };
  /** One that was dropped keeps the state that it had. */
  state: RequirementState;
  isDropped: boolean;
  /** Null once it is done or dropped. */
  waitsFor: Waiting | null;
  createdAt: string;
}

export interface RequirementList {
  requirements: RequirementSummary[];
  nextCursor: string | null;
  /** Those that a new one may name. */
  repositories: string[];
}

export interface TaskInfo {
  runId: string;
  type: TaskType;
  plugin: string;
  status: RunStatus;
  error: Failure | null;
  review: { state: ReviewState } | null;
  revision: number;
  /** The oldest first. */
  decisions: ReviewInfo[];
  employee: Named;
  author: Named;
  runtime: RuntimeId;
  commit: string;
  followsId: string | null;
  createdAt: string;
}

/** A person's approval of exactly these documents. */
export type GateInfo = ReviewInfo & { runId: string };

export interface GateStanding {
  /** False while its requirement takes no decision on it, as when it is superseded or has been pushed. */
  isOpen: boolean;
  /** What an approved change becomes. Null if the repository is no longer configured. */
  publishesAs: "pull_request" | "branch" | "patch" | null;
}

export const publicationStateSchema = z.enum(["pending", "pushed", "opened", "patch_only", "failed"]);
export const pullStateSchema = z.enum(["draft", "open", "merged", "closed"]);
export const ciStateSchema = z.enum(["none", "pending", "passing", "failing"]);
export const ciCheckSchema = z.object({
  name: z.string(),
  state: ciStateSchema.exclude(["none"]),
  url: z.string().nullable(),
});
export type CiCheck = z.infer<typeof ciCheckSchema>;

export interface PublicationInfo {
  id: string;
  /** The patch is this run's change.patch, at this revision. */
  runId: string;
  revision: number;
  digest: string;
  state: z.infer<typeof publicationStateSchema>;
  branch: string | null;
  commit: string | null;
  pullRequest: { number: number; url: string; state: z.infer<typeof pullStateSchema> } | null;
  ci: z.infer<typeof ciStateSchema>;
  checks: CiCheck[];
  checkedAt: string | null;
  error: string | null;
}

export interface RequirementDetail extends RequirementSummary {
  description: string;
  evidence: {
    runId: string;
    revision: number;
    itemId: string;
    fileName: string | null;
    quotes: WorkQuote[];
  } | null;
  /** It was made from an item whose run has been deleted, and the quotes with it. */
  isEvidenceDeleted: boolean;
  actions: RequirementAction[];
  /** The run that `decide` and `withdraw` are about. */
  draftId: string | null;
  /** The oldest first. */
  tasks: TaskInfo[];
  /** The approvals in force. */
  gates: { design: GateInfo | null; change: GateInfo | null };
  /** Of the change that was approved last. */
  publication: PublicationInfo | null;
  /** `by` is null if a merge with passing CI made it done. */
  closed: { at: string; by: Named | null; reason: string | null } | null;
}

/** What starting a task with the same request would do, or why it would be refused. */
export type TaskPreview =
  | { refusal: string }
  | ({
      refusal: null;
      type: TaskType;
      employee: Named;
      /** Where the code and the requirement's text go. Null if the runtime does not say. */
      model: { name: string; hostname: string } | null;
      limits: Limits;
      requests: string[];
      notes: string[];
    } & Pick<Assignment, "runtime" | "routing" | "capabilities">);

export function needsRequirement(plugin: string): string {
  return `${plugin} works in a repository, so it runs only as a task of a requirement. Start it from the requirement's page, or with POST /api/requirements/ID/tasks.`;
}

export interface TaskOfRun {
  type: TaskType;
  requirement: { id: string; number: number; title: string };
  employee: Named;
  runtime: RuntimeId;
}

export interface WorkItemList {
  /** The approved one, which the items are read from. With none, there are no items. */
  revision: number | null;
  items: (WorkItem & { requirement: { id: string; number: number } | null })[];
  /** Those that a new requirement may name. */
  repositories: string[];
}

export const DEFAULT_BUDGET = { tokens: 50_000_000, cost: null };

/** For a calendar month, in UTC. */
export const budgetSchema = z
  .strictObject({
    tokens: z.int().min(1).nullable().default(null),
    cost: z.number().positive().nullable().default(null),
  })
  .refine(({ tokens, cost }) => tokens !== null || cost !== null, "Give tokens, a cost or both");
export type Budget = z.infer<typeof budgetSchema>;

export const DEFAULT_CAPABILITIES: Capability[] = ["read_code", "write_code", "run_commands"];

export const createEmployeeSchema = z.strictObject({
  name: storable(100).min(1),
  duty: storable(2000).min(1),
  /** Their ids. */
  projects: z.array(storable(100)).max(1000),
  repositories: z.array(storable(200)).max(1000),
  capabilities: z.array(capabilitySchema).max(10).optional(),
  budget: budgetSchema.optional(),
});
export type CreateEmployee = z.infer<typeof createEmployeeSchema>;

export const changeEmployeeSchema = createEmployeeSchema.extend({ retired: z.boolean() }).partial();
export type ChangeEmployee = z.infer<typeof changeEmployeeSchema>;

export interface EmployeeInfo extends Named {
  duty: string;
  /** In a project's list, only that project. */
  projects: Named[];
  repositories: string[];
  capabilities: Capability[];
  budget: Budget;
  /** This month, in all projects. */
  spent: { tokens: number; cost: number };
  /** What its unfinished tasks may still use. */
  reserved: { tokens: number; cost: number };
  /** The unfinished ones that the person asking may see. */
  tasks: { runId: string; type: TaskType; status: RunStatus; requirement: TaskOfRun["requirement"] }[];
  isRetired: boolean;
}

export interface EmployeeList {
  employees: EmployeeInfo[];
  /** What an employee can be given. Null in a project's list. */
  choices: { projects: Named[]; repositories: string[] } | null;
}
