// A requirement's state machine. Nothing stores its state, and only a person's review is read as passing a gate.
import { isFinished, type RunStatus, waitsForPerson } from "../../runtime/events";
import type { ReviewState } from "../api";
import type {
  PublicationInfo,
  RequirementAction,
  RequirementState,
  TaskType,
  Waiting,
} from "../shapes/delivery";

export interface TaskFacts {
  runId: string;
  type: TaskType;
  status: RunStatus;
  /** Null until it has succeeded. */
  review: { state: ReviewState } | null;
  /** The id of its last review. */
  reviewId: string | null;
  version: number;
  restsOn: string | null;
  /** The run whose commit and work it began with. */
  followsId: string | null;
  publication: Pick<PublicationInfo, "state" | "ci" | "pullRequest"> | null;
  /** It has been pushed, or a push may be under way. */
  mayHaveLeft: boolean;
}

export interface Facts<Task extends TaskFacts> {
  version: number;
  outcome: "done" | "dropped" | null;
  obstacle: string | null;
  /** The oldest first. */
  tasks: Task[];
}

export interface Standing<Task extends TaskFacts> {
  state: RequirementState;
  /** The approved ones. */
  design: Task | undefined;
  change: Task | undefined;
  /** The one that waits for a decision, or has been sent back. */
  draft: Task | undefined;
  /** What the next task goes on from: a draft that was sent back, or else the approved change. */
  followed: Task | undefined;
  underWay: Task | undefined;
  /** The runs that a reviewer may decide on now. */
  decidable: Task[];
  /** The pull request has been, with or without the change that was approved last. */
  isMerged: boolean;
  actions: RequirementAction[];
  waitsFor: Waiting | null;
}

const wasMerged = (task: TaskFacts | undefined) => task?.publication?.pullRequest?.state === "merged";

const is = (task: TaskFacts | undefined, ...states: ReviewState[]) =>
  states.some((state) => state === task?.review?.state);

export function standingOf<Task extends TaskFacts>(facts: Facts<Task>): Standing<Task> {
  const { version, outcome, tasks } = facts;
  const designs = tasks.filter((task) => task.type === "design" && task.version === version);
  const lastDesign = designs.findLast(({ review }) => review);
  const design = is(lastDesign, "approved") ? lastDesign : undefined;
  const changes = tasks.filter(({ type, restsOn }) => type === "change" && restsOn === design?.reviewId);
  const change = changes.findLast((task) => is(task, "approved"));
  const latest = changes.findLast(({ review }) => review) ?? lastDesign;
  const draft = is(latest, "pending", "changes_requested") ? latest : undefined;
  const followed = draft ?? change;
  const underWay = tasks.find(({ status }) => !isFinished(status));

  let state: RequirementState = change ? "change_approved" : design ? "design_approved" : "proposed";
  if (draft) state = `${draft.type}_drafted`;
  if (outcome === "done") state = "done";

  const isIdle = !outcome && !underWay;
  const isMerged = changes.some(wasMerged);
  const isPublishing = change?.publication?.state === "pending";
  const mayStart = isIdle && !is(draft, "pending") && !isPublishing && !isMerged;
  const last = tasks.at(-1);
  const hasFailed = last?.status === "failed" || last?.status === "timed_out";
  // One that began elsewhere may be on another commit, and all that lies between would be pushed with it.
  const isInLine = hasFailed && last.followsId === (followed?.runId ?? null);
  const stopped = isInLine && (design ? changes : designs).includes(last) ? last : undefined;
  const decidable = [...new Set([latest, state === "design_approved" ? design : undefined])]
    .filter((task) => task !== undefined)
    .filter((task) => isIdle && !task.mayHaveLeft);

  const allowed: [RequirementAction, unknown][] = [
    ["edit", isIdle && state === "proposed"],
    [design ? "start_change" : "start_design", mayStart],
    ["resume", mayStart && stopped],
    [draft ? "decide" : "withdraw", decidable.some((task) => task === (draft ?? change ?? design))],
    ["finish", isIdle && state === "change_approved"],
    ["drop", isIdle && !isPublishing],
    ["reopen", outcome === "dropped"],
  ];
  const actions = allowed.flatMap(([action, isAllowed]) => (isAllowed ? action : []));
  const standing = { state, design, change, draft, followed, underWay, decidable, isMerged, actions };
  return {
    ...standing,
    waitsFor: outcome ? null : waitOf(standing, mayStart ? stopped : undefined, facts.obstacle),
  };
}

/** With no person's word, only this makes it done, and only when a person could. */
export function isDelivered({ actions, change }: Standing<TaskFacts>): boolean {
  return actions.includes("finish") && wasMerged(change) && change?.publication?.ci === "passing";
}

function waitOf(
  { design, change, draft, underWay, isMerged }: Omit<Standing<TaskFacts>, "waitsFor">,
  stopped: TaskFacts | undefined,
  obstacle: string | null,
): Waiting {
  const type = design ? "change" : "design";
  if (underWay && waitsForPerson(underWay.status)) {
    const from = underWay.status === "waiting_approval" ? "reviewer" : "responsible";
    return waiting("answer", from, `Work on the ${type} has paused for an answer.`, underWay);
  }
  if (underWay) return waiting("task", "employee", `The ${type} is being drafted.`, underWay);
  if (draft && isMerged) {
    const message = "The pull request was merged without this change, which can now only be rejected.";
    return waiting("review", "reviewer", message, draft);
  }
  if (is(draft, "pending")) return waiting("review", "reviewer", `The ${type} waits for a decision.`, draft);
  if (draft && obstacle)
    return waiting(
      "start",
      "responsible",
      `The ${type} was sent back, but no task started. ${obstacle}`,
      draft,
    );
  if (change?.publication && !draft && !stopped) return waitAfter(change.publication, change);
  if (stopped)
    return waiting(
      "start",
      "responsible",
      "The last task stopped short. Try it again, or start afresh.",
      stopped,
    );
  if (draft) return waiting("start", "responsible", `The ${type} was sent back. Start a task for it.`, draft);
  return waiting("start", "responsible", `The ${type} has not been started.`);
}

function waitAfter({ state, ci, pullRequest }: NonNullable<TaskFacts["publication"]>, change: TaskFacts) {
  const byHand = (why: string) =>
    waiting("finish", "reviewer", `${why} A reviewer can mark it done, with a reason.`, change);
  if (state === "pending") return waiting("publication", "runlens", "The change is being published.", change);
  if (state === "failed")
    return waiting("publication", "responsible", "The change could not be published.", change);
  if (!pullRequest)
    return byHand(state === "patch_only" ? "The patch is ready to apply." : "The branch has been pushed.");
  if (pullRequest.state === "closed") return byHand("The pull request was closed without a merge.");
  if (ci === "pending") return waiting("ci", "forge", "CI has not finished.", change);
  if (pullRequest.state === "merged")
    return byHand(ci === "passing" ? "It was merged." : "It was merged without passing CI.");
  if (ci === "failing") return waiting("fix", "responsible", "CI fails. Start a further change.", change);
  return waiting("merge", "forge", "The pull request has to be merged.", change);
}

function waiting(what: Waiting["for"], from: Waiting["from"], message: string, task?: TaskFacts): Waiting {
  return { for: what, from, message, runId: task?.runId ?? null };
}
