import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { isSignedIn } from "@/app/_server/session";
import { SignInScreen } from "@/components/sign-in/sign-in-screen";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: { searchParams: Promise<{ error?: string }> }) {
  if (await isSignedIn()) redirect("/");
  return <SignInScreen linkExpired={(await searchParams).error === "expired"} />;
}
