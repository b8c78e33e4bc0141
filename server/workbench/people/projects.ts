import type { Store } from "../../store";
import type { Actor } from "../access";
import { audit } from "../audit";
import { Refusal } from "../refusal";
import { type Role, roleSchema } from "../shapes/access";
import type { MemberInfo, ProjectInfo, ProjectSettings } from "../shapes/people";
import { PERSON } from "./accounts";
import { OWNER_ID, OWNER_PROJECT_ID } from "./owner";

const SETTINGS = { id: true, name: true, needsOtherReviewer: true } as const;

/** Projects and their members. */
export class Projects {
  constructor(private readonly store: Store) {}

  async of(userId: string): Promise<ProjectInfo[]> {
    const rows = await this.store.prisma.member.findMany({
      where: { userId },
      include: { project: { select: SETTINGS } },
    });
    return rows.map(({ project, role }) => ({ ...project, role: roleSchema.parse(role) })).sort(byName);
  }

  async get({ projectId, role }: Actor): Promise<ProjectInfo> {
    const project = await this.store.prisma.project.findUniqueOrThrow({
      where: { id: projectId },
      select: SETTINGS,
    });
    return { ...project, role: roleSchema.parse(role) };
  }

  create({ userId }: Actor, settings: ProjectSettings): Promise<ProjectInfo> {
    return this.store.prisma.$transaction(async (tx) => {
      const role = "admin";
      const project = await tx.project.create({
        data: { ...settings, members: { create: { userId, role } } },
        select: SETTINGS,
      });
      await audit(tx, { userId, projectId: project.id }, "project.created");
      return { ...project, role };
    });
  }

  async change(actor: Actor, { name, needsOtherReviewer }: Partial<ProjectSettings>): Promise<ProjectInfo> {
    await this.store.prisma.$transaction(async (tx) => {
      await tx.project.update({ where: { id: actor.projectId }, data: { name, needsOtherReviewer } });
      await audit(tx, actor, "project.changed", {
        ...(name !== undefined && { renamed: true }),
        ...(needsOtherReviewer !== undefined && { needsOtherReviewer }),
      });
    });
    return this.get(actor);
  }

  async members({ projectId }: Actor): Promise<MemberInfo[]> {
    const rows = await this.store.prisma.member.findMany({
      where: { projectId },
      include: { user: { select: PERSON } },
    });
    return rows
      .map((row) => ({ ...row.user, role: roleSchema.parse(row.role), fixed: isFixed(row) }))
      .sort(byName);
  }

  /** With no role, they are removed. What they made stays, under their name. */
  async setRole(actor: Actor, userId: string, role: Role | null): Promise<void> {
    const { projectId } = actor;
    await this.store.prisma.$transaction(async (tx) => {
      // Or two admins who leave at once would each count on the other.
      await tx.$executeRaw`SELECT FROM runlens."Project" WHERE id = ${projectId} FOR NO KEY UPDATE`;
      const members = await tx.member.findMany({ where: { projectId } });
      const member = members.find((candidate) => candidate.userId === userId);
      if (!member) throw new Refusal("not_found", "The project has no member with this id.");
      if (member.role === role) return;
      if (isFixed(member))
        throw new Refusal("needs_admin", "The owner is always an admin of their own project.");
      if (!members.some((other) => other !== member && other.role === "admin"))
        throw new Refusal("needs_admin", "A project needs an admin. Make someone else one first.");

      const where = { projectId_userId: { projectId, userId } };
      await (role ? tx.member.update({ where, data: { role } }) : tx.member.delete({ where }));
      // Or a former admin could come back by a link of their own.
      await tx.invitation.deleteMany({ where: { projectId, inviterId: userId } });
      await audit(tx, actor, role ? "member.changed" : "member.removed", { userId, ...(role && { role }) });
    });
  }
}

function isFixed({ userId, projectId }: { userId: string; projectId: string }): boolean {
  return userId === OWNER_ID && projectId === OWNER_PROJECT_ID;
}

function byName(a: { name: string }, b: { name: string }): number {
  return a.name.localeCompare(b.name);
}
