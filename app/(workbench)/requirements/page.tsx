import type { Metadata } from "next";
import { RequirementsScreen } from "@/components/requirements/requirements-screen";

export const metadata: Metadata = { title: "Requirements" };

export default function RequirementsPage() {
  return <RequirementsScreen />;
}
