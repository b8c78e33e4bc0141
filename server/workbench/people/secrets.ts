import { randomBytes } from "node:crypto";

/** Too long to guess, so a plain hash is enough to keep of it. */
export function newSecret(): string {
  return randomBytes(32).toString("hex");
}

export function daysFromNow(days: number): Date {
  return new Date(Date.now() + days * 24 * 60 * 60_000);
}
