import { pageActor } from "@/app/_server/page";
import { InProject } from "@/components/projects/current-project";
import { RunScreen } from "@/components/runs/run-screen";

export default async function RunPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return (
    <InProject id={(await pageActor("view")).projectId}>
      <RunScreen key={id} id={id} />
    </InProject>
  );
}
