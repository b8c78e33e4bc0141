import { pageActor } from "@/app/_server/page";
import { InProject } from "@/components/projects/current-project";
import { RequirementScreen } from "@/components/requirements/requirement-screen";

export default async function RequirementPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return (
    <InProject id={(await pageActor("view")).projectId}>
      <RequirementScreen key={id} id={id} />
    </InProject>
  );
}
