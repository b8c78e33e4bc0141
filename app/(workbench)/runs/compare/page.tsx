import type { Metadata } from "next";
import { pageActor } from "@/app/_server/page";
import { CompareScreen } from "@/components/compare/compare-screen";
import { InProject } from "@/components/projects/current-project";

export const metadata: Metadata = { title: "Compare runs" };

export default async function ComparePage() {
  return (
    <InProject id={(await pageActor("view")).projectId}>
      <CompareScreen />
    </InProject>
  );
}
