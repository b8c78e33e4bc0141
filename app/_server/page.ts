import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { signInAddress } from "@/components/sign-in/addresses";
import type { Actor } from "@/server/workbench/access";
import { isRefusal } from "@/server/workbench/api";
import { ADDRESS_HEADER, namedBy, type Permission, type Subject } from "@/server/workbench/shapes/access";
import { workbench } from "./workbench";

export type Query = { searchParams: Promise<Record<string, string | string[] | undefined>> };

/** Who is looking at this page. Anyone who may not is sent to sign in, or told that there is no such page. */
export async function pageActor(permission: Permission): Promise<Actor> {
  const request = await pageRequest();
  try {
    return await workbench().access.admit(request, permission);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (error.code !== "unauthenticated") notFound();
    const { pathname, searchParams } = new URL(request.url);
    searchParams.delete("_rsc");
    redirect(signInAddress(searchParams.size > 0 ? `${pathname}?${searchParams}` : pathname));
  }
}

/** For a page that anyone may see: who is signed in, if anyone is. */
export async function visitor(): Promise<Actor | undefined> {
  const request = await pageRequest();
  return workbench()
    .access.admit(request, "signed_in")
    .catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      return undefined;
    });
}

/** What the page's path names, such as a run. */
export async function pageSubject(): Promise<Subject | undefined> {
  return namedBy(new URL((await pageRequest()).url).pathname);
}

/** Call it before `workbench`: reading the headers tells Next that a page cannot be rendered at build time. */
async function pageRequest() {
  const sent = new Headers([...(await headers())]);
  return {
    method: "GET",
    headers: sent,
    url: new URL(sent.get(ADDRESS_HEADER) ?? "/", "http://runlens").href,
  };
}
