import { cookies } from "next/headers";
import type { Actor } from "@/server/workbench/access";
import { Refusal } from "@/server/workbench/api";
import { workbench } from "./workbench";

export async function isSignedIn(): Promise<boolean> {
  return (await sessionActor()) !== undefined;
}

/** Who sent the request, by bearer token or by cookie. */
export async function authenticate(request: Request): Promise<Actor> {
  const [, token] = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "") ?? [];
  const actor = token ? workbench().access.byToken(token) : await sessionActor();
  if (!actor)
    throw new Refusal("unauthenticated", "Sign in, or send the API token as Authorization: Bearer TOKEN.");
  if (!token) refuseOtherOrigins(request);
  return actor;
}

/** A browser sends cookies with another site's requests too, even another port's. It cannot forge the origin. */
export function refuseOtherOrigins({ method, headers }: Request): void {
  if (method === "GET" || method === "HEAD") return;
  const origin = headers.get("origin") ?? "";
  if (URL.canParse(origin) && new URL(origin).host === headers.get("host")) return;
  throw new Refusal(
    "wrong_origin",
    "A request that uses the session must come from RunLens's own pages. From a script, send the API token.",
  );
}

export async function beginSession(request: Request): Promise<void> {
  const { access } = workbench();
  const { pass, seconds } = access.issue("session");
  const secure = request.headers.get("x-forwarded-proto") === "https";
  (await cookies()).set(access.cookieName, pass, {
    httpOnly: true,
    sameSite: "lax",
    secure,
    maxAge: seconds,
  });
}

export async function endSession(): Promise<void> {
  (await cookies()).delete(workbench().access.cookieName);
}

async function sessionActor(): Promise<Actor | undefined> {
  // Read first: it is what tells Next that a page cannot be rendered at build time.
  const jar = await cookies();
  const { access } = workbench();
  return access.byPass("session", jar.get(access.cookieName)?.value ?? "");
}
