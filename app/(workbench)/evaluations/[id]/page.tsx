import type { Metadata } from "next";
import { pageActor } from "@/app/_server/page";
import { EvaluationScreen } from "@/components/evaluations/evaluation-screen";
import { InProject } from "@/components/projects/current-project";

export const metadata: Metadata = { title: "Evaluation" };

export default async function EvaluationPage({ params }: { params: Promise<{ id: string }> }) {
  return (
    <InProject id={(await pageActor("view")).projectId}>
      <EvaluationScreen id={(await params).id} />
    </InProject>
  );
}
