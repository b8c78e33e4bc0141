import { createHmac, timingSafeEqual } from "node:crypto";
import { sha256 } from "../runtime/hash";
import type { Store } from "../store";
import type { Role } from "./shapes/access";

/** Who is asking, and the project that the request is about. */
export interface Actor {
  userId: string;
  name: string;
  projectId: string;
  role: Role | null;
  isOwner: boolean;
}

const OWNER: Actor = { userId: "owner", name: "Owner", projectId: "default", role: "admin", isOwner: true };

const DAY_SECONDS = 24 * 60 * 60;
const LIFETIME_SECONDS = { link: DAY_SECONDS, session: 30 * DAY_SECONDS, local: 3650 * DAY_SECONDS };
/** `link` is printed at start-up, `session` is a browser's cookie, and `local` is for commands on this data folder. */
type Purpose = keyof typeof LIFETIME_SECONDS;

export async function ensureOwner({ prisma }: Store): Promise<void> {
  await prisma.user.createMany({ data: { id: OWNER.userId, name: OWNER.name }, skipDuplicates: true });
  await prisma.project.createMany({
    data: { id: OWNER.projectId, name: "My project" },
    skipDuplicates: true,
  });
}

/**
 * Signs the owner in. A pass is an expiry time signed with the owner's token, so the token itself is
 * never printed or put in a cookie, and changing it ends every session.
 */
export class Access {
  /** Browsers share cookies among a host's ports, so each installation needs a name of its own. */
  readonly cookieName: string;

  constructor(
    private readonly token: string,
    home: string,
  ) {
    this.cookieName = `runlens_${sha256(home).slice(0, 8)}`;
  }

  issue(purpose: Purpose): { pass: string; seconds: number } {
    const seconds = LIFETIME_SECONDS[purpose];
    return { pass: this.sign(purpose, Math.floor(Date.now() / 1000) + seconds), seconds };
  }

  byPass(purpose: Purpose, pass: string): Actor | undefined {
    const expiry = Number.parseInt(pass, 10);
    return expiry > Date.now() / 1000 && same(pass, this.sign(purpose, expiry)) ? OWNER : undefined;
  }

  byToken(token: string): Actor | undefined {
    return same(token, this.token) ? OWNER : this.byPass("local", token);
  }

  private sign(purpose: Purpose, expiry: number): string {
    return `${expiry}.${createHmac("sha256", this.token).update(`${purpose}:${expiry}`).digest("hex")}`;
  }
}

function same(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(expected)));
}
