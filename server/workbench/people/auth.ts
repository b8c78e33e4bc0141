import { prismaAdapter } from "better-auth/adapters/prisma";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { betterAuth } from "better-auth/minimal";
import { z } from "zod";
import type { Store } from "../../store";
import { PASSWORD_LENGTH } from "../shapes/people";
import type { OwnerKey } from "./owner";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** For someone who has shown who they are by a link, not by a password. */
const beginSession = createAuthEndpoint.serverOnly(
  { method: "POST", body: z.object({ userId: z.string() }) },
  async (call) => {
    const { internalAdapter } = call.context;
    const user = await internalAdapter.findUserById(call.body.userId);
    if (!user) throw call.error("NOT_FOUND");
    await setSessionCookie(call, { user, session: await internalAdapter.createSession(user.id) });
  },
);

/** Its HTTP handler is not mounted: only the calls in `Sessions` reach it, so there is no sign-up to close. */
export function createAuth({ prisma }: Store, { cookiePrefix, sessionSecret }: OwnerKey) {
  // The variable would override the option.
  process.env.BETTER_AUTH_TELEMETRY = "0";
  return betterAuth({
    database: prismaAdapter(prisma, { provider: "postgresql" }),
    secrets: [{ version: 1, value: sessionSecret }],
    // It makes no link and no redirect here, so RunLens can be on any host.
    baseURL: "http://localhost",
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: PASSWORD_LENGTH.max },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    // The route marks a cookie `Secure` when its request came by https.
    advanced: { cookiePrefix, useSecureCookies: false },
    plugins: [{ id: "runlens", endpoints: { beginSession } }],
    telemetry: { enabled: false },
    logger: { level: "error" },
  });
}
