import { sha256 } from "../../runtime/hash";
import type { Store } from "../../store";
import type { Transaction } from "../../store/database";
import { type Actor, refusePersonalToken } from "../access";
import { idSchema } from "../api";
import { audit } from "../audit";
import { Refusal } from "../refusal";
import { type Role, roleSchema } from "../shapes/access";
import type { InvitationInfo, NewAccount, Offer, SecretLink } from "../shapes/people";
import { refuseTakenEmail } from "./accounts";
import { hashPassword, setPassword } from "./passwords";
import { daysFromNow, newSecret } from "./secrets";

const INVITATION_DAYS = 7;
const MOST_OPEN = 200;

/** Links that each let one person into a project. They are the only way to get an account. */
export class Invitations {
  constructor(private readonly store: Store) {}

  async list({ projectId }: Actor): Promise<InvitationInfo[]> {
    const rows = await this.store.prisma.invitation.findMany({
      where: { projectId, ...unexpired() },
      include: { inviter: true },
      orderBy: { id: "desc" },
    });
    return rows.map(({ id, role, label, inviter, expiresAt }) => ({
      id,
      role: roleSchema.parse(role),
      label,
      inviter: inviter.name,
      expiresAt: expiresAt.toISOString(),
    }));
  }

  async create(
    actor: Actor,
    { role, label }: { role: Role; label: string },
    origin: string,
  ): Promise<SecretLink & { id: string }> {
    refusePersonalToken(actor);
    const { projectId, userId: inviterId } = actor;
    const [key, expiresAt] = [newSecret(), daysFromNow(INVITATION_DAYS)];
    return this.store.prisma.$transaction(async (tx) => {
      if ((await tx.invitation.count({ where: { projectId, ...unexpired() } })) >= MOST_OPEN)
        throw new Refusal(
          "too_many",
          `A project may have at most ${MOST_OPEN} open invitations. Withdraw one first.`,
        );
      const { id } = await tx.invitation.create({
        data: { projectId, inviterId, role, label, expiresAt, sha256: sha256(key) },
      });
      await audit(tx, actor, "invitation.created", { invitationId: id, role });
      return { id, link: `${origin}/join?key=${key}`, expiresAt: expiresAt.toISOString() };
    });
  }

  async withdraw(actor: Actor, id: string): Promise<void> {
    await this.store.prisma.$transaction(async (tx) => {
      const where = { id, projectId: actor.projectId };
      const gone = idSchema.safeParse(id).success && (await tx.invitation.deleteMany({ where })).count;
      if (!gone) throw new Refusal("not_found", "There is no open invitation with this id.");
      await audit(tx, actor, "invitation.revoked", { invitationId: id });
    });
  }

  /** What a link offers, while it is good. */
  async offer(key: string): Promise<(Offer & { id: string }) | null> {
    const row = await this.store.prisma.invitation.findFirst({
      where: { sha256: sha256(key), ...unexpired() },
      include: { inviter: true, project: { select: { id: true, name: true } } },
    });
    return (
      row && { id: row.id, project: row.project, role: roleSchema.parse(row.role), inviter: row.inviter.name }
    );
  }

  /** One who is a member already keeps their role, and leaves the link for whomever it was meant for. */
  async join({ userId }: Actor, key: string): Promise<{ userId: string; projectId: string }> {
    const offer = await this.goodOffer(key);
    const member = { userId, projectId: offer.project.id };
    await this.store.prisma.$transaction(async (tx) => {
      if ((await tx.member.count({ where: member })) === 0) await accept(tx, offer, userId);
    });
    return member;
  }

  async joinAsNew(
    { name, email, password }: NewAccount,
    key: string,
  ): Promise<{ userId: string; projectId: string }> {
    const offer = await this.goodOffer(key);
    const hash = await hashPassword(password);
    const userId = crypto.randomUUID();
    await this.store.prisma
      .$transaction(async (tx) => {
        await tx.user.create({ data: { id: userId, name, email } });
        await setPassword(tx, userId, hash);
        await accept(tx, offer, userId);
      })
      .catch(refuseTakenEmail);
    return { userId, projectId: offer.project.id };
  }

  private async goodOffer(key: string) {
    const offer = await this.offer(key);
    if (!offer) throw spent();
    return offer;
  }
}

/** Of two who use a link at once, only one deletes it. */
async function accept(
  tx: Transaction,
  { id, project, role }: Offer & { id: string },
  userId: string,
): Promise<void> {
  if ((await tx.invitation.deleteMany({ where: { id } })).count === 0) throw spent();
  const member = { userId, projectId: project.id };
  await tx.member.createMany({ data: { ...member, role }, skipDuplicates: true });
  await audit(tx, member, "invitation.accepted", { invitationId: id, role });
}

function unexpired() {
  return { expiresAt: { gt: new Date() } };
}

function spent(): Refusal {
  return new Refusal(
    "link_expired",
    "This invitation has expired, been used or been withdrawn. Ask for a new one.",
  );
}
