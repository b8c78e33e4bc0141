import type { Agents } from "../../agents/agents";
import { capabilitySchema } from "../../runtime/contract/coding";
import { runStatusSchema, UNFINISHED } from "../../runtime/events";
import type { Store } from "../../store";
import type { Transaction } from "../../store/database";
import type { Employee, Prisma } from "../../store/generated/client";
import type { Actor } from "../access";
import { idSchema } from "../api";
import { audit } from "../audit";
import { chooseFrom, Refusal } from "../refusal";
import {
  type ChangeEmployee,
  type CreateEmployee,
  DEFAULT_BUDGET,
  DEFAULT_CAPABILITIES,
  type EmployeeInfo,
  type EmployeeList,
  taskTypeSchema,
} from "../shapes/delivery";
import { accountOf } from "./budget";

const NAMED = { id: true, name: true } as const;
/** A project that is being deleted has none. */
const EXISTING = { members: { some: {} } };

/** The projects whose names, and whose tasks, someone may see. */
type Sight = Record<"names" | "tasks", Prisma.ProjectWhereInput>;
const ownersSight = ({ userId }: Actor): Sight => ({
  names: EXISTING,
  tasks: { members: { some: { userId } } },
});

/** Digital employees. They span projects, so only the owner makes and changes them. */
export class Employees {
  constructor(private readonly parts: { store: Store; agents: Agents }) {}

  async ofProject({ projectId }: Actor): Promise<EmployeeList> {
    const own = { id: projectId };
    const employees = await this.find({ projects: { some: { projectId } } }, { names: own, tasks: own });
    return { employees, choices: null };
  }

  async all(owner: Actor): Promise<EmployeeList> {
    const { store, agents } = this.parts;
    return {
      employees: await this.find({}, ownersSight(owner)),
      choices: {
        projects: await store.prisma.project.findMany({
          where: EXISTING,
          select: NAMED,
          orderBy: { name: "asc" },
        }),
        repositories: agents.repositories.list().map(({ name }) => name),
      },
    };
  }

  async create(owner: Actor, request: CreateEmployee): Promise<EmployeeInfo> {
    const { name, duty, capabilities = DEFAULT_CAPABILITIES, budget = DEFAULT_BUDGET } = request;
    const employee = await this.parts.store.prisma.$transaction(async (tx) => {
      const blank = await tx.employee.create({ data: { name, duty } });
      await audit(tx, { userId: owner.userId, projectId: null }, "employee.created", {
        employeeId: blank.id,
      });
      return this.write(tx, owner, blank, { ...request, capabilities, budget });
    });
    return this.infoOf(employee, ownersSight(owner));
  }

  /** Tasks that are under way go on as they began. */
  async change(owner: Actor, id: string, request: ChangeEmployee): Promise<EmployeeInfo> {
    const employee = await this.parts.store.prisma.$transaction(async (tx) => {
      const before = idSchema.safeParse(id).success && (await tx.employee.findUnique({ where: { id } }));
      if (!before) throw new Refusal("not_found", "There is no employee with this id.");
      const action = request.retired && !before.retiredAt ? "employee.retired" : "employee.changed";
      const details = { employeeId: id, fields: Object.keys(request).join(" ") };
      await audit(tx, { userId: owner.userId, projectId: null }, action, details);
      return this.write(tx, owner, before, request);
    });
    return this.infoOf(employee, ownersSight(owner));
  }

  private async write(tx: Transaction, owner: Actor, before: Employee, request: ChangeEmployee) {
    const { name, duty, projects, repositories, capabilities, budget, retired } = request;
    const configured = this.parts.agents.repositories.list();
    // One that has left the configuration may stay, or nothing else could be changed.
    const known = [...configured.map((each) => each.name), ...before.repositories];
    const unknown = repositories?.find((each) => !known.includes(each));
    if (unknown !== undefined)
      throw new Refusal(
        "unknown_repository",
        `The configuration has no repository "${unknown}". ${chooseFrom(configured)}`,
      );
    const employee = await tx.employee.update({
      where: { id: before.id },
      data: {
        name: name ?? before.name,
        duty,
        repositories: repositories && [...new Set(repositories)],
        capabilities: capabilities && [...new Set(capabilities)],
        monthlyTokens: budget?.tokens,
        monthlyCost: budget?.cost,
        ...(retired !== undefined && { retiredAt: retired ? (before.retiredAt ?? new Date()) : null }),
      },
    });
    if (projects) await post(tx, owner, before.id, [...new Set(projects)]);
    return employee;
  }

  private async find(where: Prisma.EmployeeWhereInput, sight: Sight): Promise<EmployeeInfo[]> {
    const rows = await this.parts.store.prisma.employee.findMany({ where, orderBy: { id: "asc" } });
    return Promise.all(rows.map((row) => this.infoOf(row, sight)));
  }

  private async infoOf(employee: Employee, sight: Sight): Promise<EmployeeInfo> {
    const { prisma } = this.parts.store;
    const { id, name, duty, repositories } = employee;
    const tasks = await prisma.task.findMany({
      where: { run: { employeeId: id, status: { in: UNFINISHED }, project: sight.tasks } },
      include: {
        run: { select: { status: true } },
        requirement: { select: { id: true, number: true, title: true } },
      },
      orderBy: { runId: "asc" },
    });
    return {
      id,
      name,
      duty,
      projects: await prisma.project.findMany({
        where: { ...sight.names, employees: { some: { employeeId: id } } },
        select: NAMED,
        orderBy: { name: "asc" },
      }),
      repositories,
      capabilities: capabilitySchema.array().parse(employee.capabilities),
      budget: { tokens: employee.monthlyTokens, cost: employee.monthlyCost },
      ...(await accountOf(prisma, id)),
      tasks: tasks.map(({ runId, type, run, requirement }) => ({
        runId,
        type: taskTypeSchema.parse(type),
        status: runStatusSchema.parse(run.status),
        requirement,
      })),
      isRetired: employee.retiredAt !== null,
    };
  }
}

/** Each project's own trail says that the employee came or went. */
async function post(
  tx: Transaction,
  { userId }: Actor,
  employeeId: string,
  projectIds: string[],
): Promise<void> {
  if ((await tx.project.count({ where: { ...EXISTING, id: { in: projectIds } } })) < projectIds.length)
    throw new Refusal("invalid_request", "projects: must be the ids of projects.");
  const before = (await tx.posting.findMany({ where: { employeeId } })).map(({ projectId }) => projectId);
  for (const projectId of before.filter((id) => !projectIds.includes(id))) {
    await tx.posting.deleteMany({ where: { employeeId, projectId } });
    await audit(tx, { userId, projectId }, "employee.removed", { employeeId });
  }
  for (const projectId of projectIds.filter((id) => !before.includes(id))) {
    await tx.posting.create({ data: { employeeId, projectId } });
    await audit(tx, { userId, projectId }, "employee.added", { employeeId });
  }
}
