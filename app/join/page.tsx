import type { Metadata } from "next";
import { type Query, visitor } from "@/app/_server/page";
import { workbench } from "@/app/_server/workbench";
import { JoinScreen } from "@/components/sign-in/join-screen";
import { SpentLink } from "@/components/sign-in/spent-link";

export const metadata: Metadata = { title: "Join a project" };

/** Looking uses nothing up, so a chat program's preview of the link does no harm. */
export default async function JoinPage({ searchParams }: Query) {
  const key = String((await searchParams).key);
  const offer = await workbench().invitations.offer(key);
  if (!offer) return <SpentLink ask="whoever invited you" />;
  return <JoinScreen linkKey={key} offer={offer} signedInAs={(await visitor())?.name} />;
}
