import type { Metadata } from "next";
import { pageActor } from "@/app/_server/page";
import { PeopleScreen } from "@/components/people/people-screen";

export const metadata: Metadata = { title: "People" };

export default async function PeoplePage() {
  await pageActor("own");
  return <PeopleScreen />;
}
