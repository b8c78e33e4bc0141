import { pageActor } from "@/app/_server/page";
import { workbench } from "@/app/_server/workbench";
import { InProject } from "@/components/projects/current-project";
import { RunScreen } from "@/components/runs/run-screen";

export default async function RunPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  const actor = await pageActor("view");
  return (
    <InProject id={actor.projectId}>
      <RunScreen key={id} summary={await workbench().runs.summary(actor, id)} />
    </InProject>
  );
}
