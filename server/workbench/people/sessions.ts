import type { Store } from "../../store";
import { audit } from "../audit";
import type { SignIn } from "../shapes/people";
import type { createAuth } from "./auth";
import type { OwnerKey } from "./owner";

/** The values of a response's Set-Cookie headers. */
export type Cookies = string[];

/** Browsers' sessions, kept by better-auth. It is loaded on first use, which a command never makes. */
export class Sessions {
  private auth: Promise<ReturnType<typeof createAuth>> | undefined;

  constructor(
    private readonly store: Store,
    private readonly ownerKey: OwnerKey,
  ) {}

  async person(headers: Headers): Promise<{ userId: string; name: string } | undefined> {
    const session = await (await this.api()).getSession({ headers });
    return session ? { userId: session.user.id, name: session.user.name } : undefined;
  }

  /** The caller must know that it is this user who asks. */
  async begin(userId: string, by: "link" | "token" | "invitation" | "password"): Promise<Cookies> {
    const { headers } = await (await this.api()).beginSession({ body: { userId }, returnHeaders: true });
    await audit(this.store.prisma, { userId, projectId: null }, "account.signed_in", { by });
    return headers.getSetCookie();
  }

  /** Undefined if the email or the password is wrong, which take equally long to find. */
  async beginByPassword(body: SignIn): Promise<Cookies | undefined> {
    const { isAPIError } = await import("better-auth/api");
    try {
      const { headers, response } = await (await this.api()).signInEmail({ body, returnHeaders: true });
      const user = { userId: response.user.id, projectId: null };
      await audit(this.store.prisma, user, "account.signed_in", { by: "password" });
      return headers.getSetCookie();
    } catch (error) {
      if (isAPIError(error) && error.status === "UNAUTHORIZED") return undefined;
      throw error;
    }
  }

  async end(headers: Headers): Promise<Cookies> {
    return (await (await this.api()).signOut({ headers, returnHeaders: true })).headers.getSetCookie();
  }

  private async api() {
    this.auth ??= import("./auth").then(({ createAuth }) => createAuth(this.store, this.ownerKey));
    return (await this.auth).api;
  }
}
