// Passwords, in the form in which better-auth reads them at sign-in. They are written here, so that one
// transaction can hold both the password and the link that it uses up.
import type { Transaction } from "../../store/database";

const providerId = "credential";

/** Slow by design, so call it before the transaction. */
export async function hashPassword(password: string): Promise<string> {
  return (await import("better-auth/crypto")).hashPassword(password);
}

/** Also ends the user's sessions, and any link to reset the password. */
export async function setPassword(tx: Transaction, userId: string, hash: string): Promise<void> {
  await tx.account.upsert({
    where: { userId_providerId: { userId, providerId } },
    create: { userId, providerId, accountId: userId, password: hash },
    update: { password: hash, updatedAt: new Date() },
  });
  await tx.session.deleteMany({ where: { userId } });
  await tx.verification.deleteMany({ where: { value: userId } });
}

export async function isPasswordOf(tx: Transaction, userId: string, password: string): Promise<boolean> {
  const account = await tx.account.findUnique({ where: { userId_providerId: { userId, providerId } } });
  const { verifyPassword } = await import("better-auth/crypto");
  return account?.password ? verifyPassword({ hash: account.password, password }) : false;
}
