/** The sign-in page, which then goes on to `next`. */
export function signInAddress(next: string): string {
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}

/** Only ever a page of this server, whatever a link gave as `next`. */
export function addressAfterSignIn(next: unknown): string {
  const base = "http://runlens";
  if (typeof next !== "string" || !URL.canParse(next, base)) return "/";
  const { origin, pathname, search } = new URL(next, base);
  return origin === base ? pathname.replace(/^\/+/, "/") + search : "/";
}
