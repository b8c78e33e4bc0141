import { sha256 } from "../../runtime/hash";
import type { Store } from "../../store";
import { isUniqueViolation, type Transaction } from "../../store/database";
import { type Actor, refusePersonalToken } from "../access";
import { idSchema } from "../api";
import { audit } from "../audit";
import { Refusal } from "../refusal";
import type { NewPassword, Person, SecretLink, SignIn } from "../shapes/people";
import { OWNER_ID, type OwnerKey } from "./owner";
import { hashPassword, isPasswordOf, setPassword } from "./passwords";
import { daysFromNow, newSecret } from "./secrets";
import type { Cookies, Sessions } from "./sessions";
import { forgetTries, limitTries } from "./tries";

export const PERSON = { id: true, name: true, email: true } as const;
const RESET_DAYS = 1;

/** The ways in to an account, and changes to it. */
export class Accounts {
  constructor(private readonly parts: { store: Store; ownerKey: OwnerKey; sessions: Sessions }) {}

  private get prisma() {
    return this.parts.store.prisma;
  }

  async signIn(given: SignIn): Promise<Cookies> {
    const cookies = await limitTries(this.prisma, given.email, () =>
      this.parts.sessions.beginByPassword(given),
    );
    if (!cookies) throw new Refusal("unauthenticated", "The email or the password is wrong.");
    return cookies;
  }

  async signInByToken(token: string): Promise<Cookies> {
    if (!(await limitTries(this.prisma, OWNER_ID, async () => this.parts.ownerKey.is(token))))
      throw new Refusal("unauthenticated", "That is not this server's token.");
    return this.parts.sessions.begin(OWNER_ID, "token");
  }

  /** By the link that is printed at start-up. */
  async signInByLink(key: string): Promise<Cookies | undefined> {
    return this.parts.ownerKey.accepts("link", key) ? this.parts.sessions.begin(OWNER_ID, "link") : undefined;
  }

  /** False while the owner works alone, and has needed none. */
  async anyoneHasPassword(): Promise<boolean> {
    return (await this.prisma.account.count()) > 0;
  }

  get({ userId }: Actor): Promise<Person> {
    return this.prisma.user.findUniqueOrThrow({ where: { id: userId }, select: PERSON });
  }

  everyone(): Promise<Person[]> {
    return this.prisma.user.findMany({ select: PERSON, orderBy: { createdAt: "asc" } });
  }

  rename({ userId }: Actor, name: string): Promise<Person> {
    return this.prisma.$transaction(async (tx) => {
      await audit(tx, { userId, projectId: null }, "account.renamed");
      return tx.user.update({ where: { id: userId }, data: { name }, select: PERSON });
    });
  }

  /** Ends every session of theirs, and begins a new one. */
  async changePassword(
    actor: Actor,
    { current, ...chosen }: NewPassword & { current: string },
  ): Promise<Cookies> {
    refusePersonalToken(actor);
    const person = await this.get(actor);
    const { id, email } = person;
    if (email && !(await limitTries(this.prisma, email, () => isPasswordOf(this.prisma, id, current))))
      throw new Refusal("wrong_password", "The current password is wrong.");
    return this.savePassword(person, chosen);
  }

  /** A link with which its holder chooses this person's password. It replaces any earlier one. */
  async offerReset(actor: Actor, userId: string, origin: string): Promise<SecretLink> {
    refusePersonalToken(actor);
    const isId = userId === OWNER_ID || idSchema.safeParse(userId).success;
    if (!isId || !(await this.prisma.user.count({ where: { id: userId } })))
      throw new Refusal("not_found", "There is no person with this id.");
    const [key, expiresAt] = [newSecret(), daysFromNow(RESET_DAYS)];
    await this.prisma.$transaction(async (tx) => {
      await tx.verification.deleteMany({ where: { value: userId } });
      await tx.verification.create({ data: { identifier: sha256(key), value: userId, expiresAt } });
      const action = userId === OWNER_ID ? "account.recovered" : "account.reset_offered";
      await audit(tx, { userId: actor.userId, projectId: null }, action, { userId });
    });
    return { link: `${origin}/reset?key=${key}`, expiresAt: expiresAt.toISOString() };
  }

  /** Whose password a link resets, while it is good. */
  async resetFor(key: string): Promise<Person | null> {
    const link = await this.prisma.verification.findFirst({ where: liveReset(key) });
    return link && this.prisma.user.findUnique({ where: { id: link.value }, select: PERSON });
  }

  async reset({ key, ...chosen }: NewPassword & { key: string }): Promise<Cookies> {
    const spent = new Refusal("link_expired", "This link has expired or been used. Ask for a new one.");
    const person = await this.resetFor(key);
    if (!person) throw spent;
    return this.savePassword(person, chosen, async (tx) => {
      if ((await tx.verification.deleteMany({ where: liveReset(key) })).count === 0) throw spent;
    });
  }

  private async savePassword(
    { id: userId, email: known }: Person,
    { password, email = known ?? undefined }: NewPassword,
    first?: (tx: Transaction) => Promise<void>,
  ): Promise<Cookies> {
    if (!email) throw new Refusal("invalid_request", "email: is required, to sign in with.");
    const hash = await hashPassword(password);
    await this.prisma
      .$transaction(async (tx) => {
        await first?.(tx);
        await tx.user.update({ where: { id: userId }, data: { email } });
        await setPassword(tx, userId, hash);
        await forgetTries(tx, email);
        await audit(tx, { userId, projectId: null }, "account.password_changed");
      })
      .catch(refuseTakenEmail);
    return this.parts.sessions.begin(userId, "password");
  }
}

export function refuseTakenEmail(error: unknown): never {
  throw isUniqueViolation(error)
    ? new Refusal("email_taken", "There is already an account with this email.")
    : error;
}

function liveReset(key: string) {
  return { identifier: sha256(key), expiresAt: { gt: new Date() } };
}
