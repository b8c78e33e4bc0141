import type { Metadata } from "next";
import { EvaluationScreen } from "@/components/evaluations/evaluation-screen";

export const metadata: Metadata = { title: "Evaluation" };

export default async function EvaluationPage({ params }: { params: Promise<{ id: string }> }) {
  return <EvaluationScreen id={(await params).id} />;
}
