import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { type Query, visitor } from "@/app/_server/page";
import { workbench } from "@/app/_server/workbench";
import { addressAfterSignIn } from "@/components/sign-in/addresses";
import { SignInScreen } from "@/components/sign-in/sign-in-screen";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: Query) {
  const query = await searchParams;
  const next = addressAfterSignIn(query.next);
  if (await visitor()) redirect(next);
  const passwords = await workbench().accounts.anyoneHasPassword();
  return <SignInScreen next={next} linkExpired={query.error === "expired"} passwords={passwords} />;
}
