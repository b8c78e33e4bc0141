import type { Metadata } from "next";
import { pageActor } from "@/app/_server/page";
import { AuditScreen } from "@/components/audit/audit-screen";

export const metadata: Metadata = { title: "Audit" };

export default async function AuditPage() {
  await pageActor("administer");
  return <AuditScreen />;
}
