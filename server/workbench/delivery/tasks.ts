import { isDeepStrictEqual } from "node:util";
import type { Agents } from "../../agents/agents";
import { AgentError } from "../../runtime/agents/ports";
import { briefFor } from "../../runtime/brief";
import { type Coding, capabilitySchema, DESIGN_PATH, PATCH_PATH } from "../../runtime/contract/coding";
import { type Limits, type RunBrief, waitsForPerson } from "../../runtime/events";
import { sha256 } from "../../runtime/hash";
import { DEFAULT_LIMITS } from "../../runtime/limits";
import type { Registry } from "../../runtime/registry";
import type { RunState } from "../../runtime/state";
import type { Store } from "../../store";
import type { Transaction } from "../../store/database";
import { asColumn } from "../../store/tally";
import type { Actor } from "../access";
import { audit } from "../audit";
import type { Enqueue } from "../enqueue";
import { refuseIfDeleted, type Started, startedWithKey } from "../launcher";
import { type Choice, type ModelChoice, requirePrices } from "../model-choice";
import type { Notes } from "../notes";
import { isRefusal, Refusal } from "../refusal";
import type { Runs } from "../runs";
import { DEFAULT_TASK_LIMITS, type StartTask, type TaskPreview, type TaskType } from "../shapes/delivery";
import { withinBudget } from "./budget";
import { lockRequirement, notNow, type Requirement, readRequirement, requireAction } from "./records";
import { employeeFor, lockEmployee } from "./staffing";
import { standingOf } from "./standing";
import { contextFor, followedBy } from "./task-context";

/** A task's plugin is the one that writes this. */
const DOCUMENT_OF: Record<TaskType, string> = { design: DESIGN_PATH, change: PATCH_PATH };

type Plan = Awaited<ReturnType<Tasks["plan"]>>;
type Asker = { actor: Actor; authorId: string; idempotencyKey: string | null; requestHash: string };

/** Gives a requirement's next step to an employee, as a run. */
export class Tasks {
  constructor(
    private readonly parts: {
      store: Store;
      registry: Registry;
      runs: Runs;
      notes: Notes;
      modelChoice: ModelChoice;
      agents: Agents;
      enqueue?: Enqueue;
    },
  ) {}

  /** It fetches nothing and starts nothing. */
  async preview(actor: Actor, id: string, request: StartTask): Promise<TaskPreview> {
    const requirement = await this.read(actor, id);
    try {
      const { type, employee, routed, choice, limits, context } = await this.plan(requirement, request);
      const { model, notes } = choice;
      return {
        refusal: null,
        type,
        employee: { id: employee.id, name: employee.name },
        ...routed,
        model: model && { name: model.name, hostname: model.hostname },
        limits,
        requests: context.input.requests,
        notes,
      };
    } catch (error) {
      if (isRefusal(error)) return { refusal: error.message };
      throw error;
    }
  }

  /** Sent again with the same key, the same request gives the same run. */
  async start(actor: Actor, id: string, request: StartTask, idempotencyKey: string | null): Promise<Started> {
    const requirement = await this.read(actor, id);
    const asker = { actor, authorId: actor.userId, idempotencyKey, requestHash: hashOf(id, request) };
    try {
      return await this.begin(asker, await this.plan(requirement, request));
    } catch (error) {
      // A request that is sent again is refused for the task that it started.
      const first = await startedWithKey(this.parts.store, { ...asker, projectId: actor.projectId });
      if (first) return first;
      throw error;
    }
  }

  /**
   * After a request for changes, which stands whatever happens here. The same employee goes on, for the same
   * author, so whoever could not approve the draft cannot approve the next. Null if no task could start.
   */
  async followUp(actor: Actor, id: string, runId: string): Promise<string | null> {
    const requirement = await this.read(actor, id);
    const { draft } = requirement;
    if (draft?.runId !== runId) return null;
    const request = { employee: draft.employee.id };
    const asker = {
      actor,
      authorId: draft.run.authorId,
      idempotencyKey: null,
      requestHash: hashOf(id, request),
    };
    try {
      return (await this.begin(asker, await this.plan(requirement, request))).id;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const data = { obstacle: asColumn(error.message) };
      if (error.code !== "wrong_state")
        await this.parts.store.prisma.requirement.updateMany({ where: { id }, data });
      return null;
    }
  }

  /** The limits that a task may go on with, and what to do in the transaction that resumes it. */
  async resuming(id: string, runId: string, { brief, status }: RunState, wanted: Limits) {
    const { prisma } = this.parts.store;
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
    if (!isWaiting) await this.requireDailyBudget();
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

  private read({ projectId }: Actor, id: string): Promise<Requirement> {
    return readRequirement(this.parts.store.prisma, { id, projectId });
  }

  /** Settles all but the commit. */
  private async plan(requirement: Requirement, request: StartTask) {
    const { store, registry, agents } = this.parts;
    const { projectId, repository, design, tasks } = requirement;
    const type: TaskType = design ? "change" : "design";
    requireAction(requirement, `start_${type}`, "No task can start now.");
    const plugin = registry.plugins.find(
      ({ coding, documents }) => coding && documents.some(({ path }) => path === DOCUMENT_OF[type]),
    );
    if (!plugin?.coding) throw new Refusal("unknown_plugin", `No plugin that drafts a ${type} is installed.`);
    if (!agents.repositories.list().some(({ name }) => name === repository))
      throw new Refusal("unknown_repository", `The repository ${repository} is no longer configured.`);

    const work = { projectId, repository, needs: plugin.coding.needs };
    const preferred = tasks.at(-1)?.employee.id;
    const employee = await employeeFor(store.prisma, work, { named: request.employee, preferred });
    const wanted = { ...DEFAULT_LIMITS, ...DEFAULT_TASK_LIMITS, ...request.limits };
    const limits = await withinBudget(store.prisma, employee, wanted);
    await this.requireDailyBudget();
    const allowed = capabilitySchema.array().parse(employee.capabilities);
    const { routed, choice } = await this.route(requirement, request, plugin.coding, allowed, limits);
    requireEnforceable(limits, choice);
    const context = await contextFor(this.parts, requirement, request.requests ?? []);
    return { requirement, type, plugin, work, employee, limits, routed, choice, context };
  }

  private async route(
    requirement: Requirement,
    { runtime: named }: StartTask,
    { needs, canUse }: Coding,
    allowed: Coding["needs"],
    { maxCost }: Limits,
  ) {
    const { agents, modelChoice } = this.parts;
    // Unless a person says otherwise, a draft goes only where it has been.
    const kept = named ? undefined : followedBy(requirement)?.runtime;
    const answer = await agents.route({
      needs,
      canUse,
      allowed,
      runtime: named ?? kept,
      needsPrices: maxCost !== undefined,
    });
    if (!answer.ok) throw new Refusal("no_runtime", answer.message);
    const { runtime, capabilities, model } = answer;
    const routing = kept
      ? [{ runtime, verdict: "Kept from the draft that this task follows." }]
      : answer.routing;
    const choice: Choice =
      runtime === "native"
        ? await modelChoice.choose({ planner: "stepwise" })
        : { planner: "agent", model, cheapModel: null, notes: [] };
    if (choice.planner === "workflow") throw new Refusal("budget_spent", DAY_IS_SPENT);
    return { routed: { runtime, capabilities, routing }, choice };
  }

  private async requireDailyBudget(): Promise<void> {
    if ((await this.parts.modelChoice.budget())?.state === "spent")
      throw new Refusal("budget_spent", DAY_IS_SPENT);
  }

  private async begin(asker: Asker, plan: Plan): Promise<Started> {
    const { store, agents, notes } = this.parts;
    const { projectId, repository } = plan.requirement;
    const { input, source } = plan.context;
    const projectNotes = await notes.relevant(
      asker.actor,
      [input.title, input.description, ...input.requests].join("\n"),
    );
    const followed = followedBy(plan.requirement);
    if (followed && source) {
      const given = { source, commit: followed.commit, projectNotes };
      return store.prisma.$transaction((tx) => this.queue(tx, asker, plan, given)).catch(refuseIfDeleted);
    }

    const listing = await agents.repositories.listing(repository).catch((error: unknown) => {
      throw error instanceof AgentError ? new Refusal("repository_unavailable", error.message) : error;
    });
    const { commit } = listing;
    const name = `${repository}@${commit.slice(0, 7)}.json`;
    let started: Started | undefined;
    // The run is what holds the blob, so neither is kept without the other.
    await store.blobs
      .put(projectId, Buffer.from(JSON.stringify(listing)), async (tx, _id, blob) => {
        started = await this.queue(tx, asker, plan, { source: { ...blob, name }, commit, projectNotes });
      })
      .catch(refuseIfDeleted);
    if (!started) throw new Error("The listing was stored without its run.");
    return started;
  }

  private async queue(
    tx: Transaction,
    { actor, ...asked }: Asker,
    plan: Plan,
    {
      commit,
      ...given
    }: Pick<RunBrief, "source"> & { commit: string; projectNotes: { id: string; text: string }[] },
  ): Promise<Started> {
    const { store, registry, enqueue } = this.parts;
    const { type, plugin, work, routed, choice, context } = plan;
    const { id, projectId, repository, title, version, design, tasks } = plan.requirement;
    const followsId = followedBy(plan.requirement)?.runId ?? null;
    await tx.$executeRaw`SELECT FROM runlens."Run" WHERE id = ${followsId} FOR KEY SHARE`;
    const now = await lockRequirement(tx, { id });
    requireAction(now, `start_${type}`, "No task can start now.");
    if (!isDeepStrictEqual(basisOf(now), basisOf(plan.requirement)))
      throw new Refusal("wrong_state", "The requirement has just changed. Look at it again.");
    const employee = await lockEmployee(tx, { ...work, needs: routed.capabilities }, plan.employee.id);
    const limits = await withinBudget(tx, employee, plan.limits);
    requireEnforceable(limits, choice);

    const assignment = {
      target: { kind: "requirement" as const, id },
      employee: { id: employee.id, name: employee.name, duty: employee.duty },
      taskType: type,
      repository,
      commit,
      required: work.needs,
      ...routed,
    };
    const brief = briefFor({
      plugin,
      ...context,
      ...given,
      ...choice,
      goal: title,
      assignment,
      limits,
      skill: null,
      sharedTools: choice.planner === "agent" ? [] : registry.sharedTools,
    });
    const run = await store.newRuns.create(
      tx,
      { ...asked, projectId, followsId, employeeId: employee.id },
      brief,
    );
    const [runId, { runtime }, { maxTokens, maxCost }] = [run.id, routed, limits];
    const place = { requirementId: id, position: tasks.length + 1, version, restsOn: design?.reviewId };
    await tx.task.create({ data: { ...place, runId, type, runtime, commit, maxTokens, maxCost } });
    await tx.requirement.update({ where: { id }, data: { obstacle: null } });
    const details = { runId, requirementId: id, type };
    await audit(tx, actor, "task.assigned", { ...details, employeeId: employee.id });
    await audit(tx, { userId: employee.id, projectId }, "task.taken", { ...details, runtime });
    await enqueue?.(tx, { id: runId, projectId });
    return run;
  }
}

const DAY_IS_SPENT =
  "The installation's budget for today is spent, so no task can start before midnight UTC.";

const hashOf = (id: string, request: StartTask) => sha256(JSON.stringify([id, request]));

/** All that a plan was made from. */
function basisOf({ version, tasks }: Requirement) {
  return [version, tasks.map(({ reviewId, run }) => [run.id, run.lastSeq, run.revision, reviewId])];
}

function requireEnforceable(limits: Limits, models: Pick<RunBrief, "model" | "cheapModel">): void {
  if (limits.maxCost !== undefined && !models.model)
    throw new Refusal("no_runtime", "The runtime names no model, so a limit on cost could not be kept.");
  requirePrices(limits, models);
}
