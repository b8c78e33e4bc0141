import type { Metadata } from "next";
import type { Query } from "@/app/_server/page";
import { workbench } from "@/app/_server/workbench";
import { ResetScreen } from "@/components/sign-in/reset-screen";
import { SpentLink } from "@/components/sign-in/spent-link";

export const metadata: Metadata = { title: "Choose a new password" };

export default async function ResetPage({ searchParams }: Query) {
  const key = String((await searchParams).key);
  const person = await workbench().accounts.resetFor(key);
  return person ? (
    <ResetScreen linkKey={key} person={person} />
  ) : (
    <SpentLink ask="the owner of this RunLens" />
  );
}
