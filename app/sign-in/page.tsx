import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { visitor } from "@/app/_server/page";
import { SignInScreen } from "@/components/sign-in/sign-in-screen";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: { searchParams: Promise<{ error?: string }> }) {
  if (await visitor()) redirect("/");
  return <SignInScreen linkExpired={(await searchParams).error === "expired"} />;
}
