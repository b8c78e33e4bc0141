import { pageActor } from "@/app/_server/page";
import { workbench } from "@/app/_server/workbench";
import { InProject } from "@/components/projects/current-project";
import { RunScreen } from "@/components/runs/run-screen";

export default async function RunPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  const actor = await pageActor("view");
  const { runs, events } = workbench();
  const [summary, opening] = await Promise.all([runs.summary(actor, id), events.opening(actor, id)]);
  return (
    <InProject id={actor.projectId}>
      <RunScreen key={id} summary={summary} opening={opening} />
    </InProject>
  );
}
