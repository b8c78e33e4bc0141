import type { Metadata } from "next";
import { MembersScreen } from "@/components/projects/members-screen";

export const metadata: Metadata = { title: "Members" };

export default function MembersPage() {
  return <MembersScreen />;
}
