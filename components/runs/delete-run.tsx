import { DeleteButton } from "@/components/deletion/delete-button";
import { useProjects } from "@/components/projects/current-project";
import type { RunSummary } from "@/server/workbench/api";
import { may } from "@/server/workbench/shapes/access";
import { runName } from "./run-name";

export function DeleteRun({ run }: { run: RunSummary }) {
  const { standing, userId, addressOf } = useProjects();
  const isTheirs =
    run.author.id === userId && may(standing, "contribute") && run.review?.state !== "approved";
  if (run.role === "child" || run.task || !(isTheirs || may(standing, "administer"))) return null;
  // A new page, since this one's memory holds the run's text.
  const leave = () => location.replace(run.parentId ? `/runs/${run.parentId}` : addressOf("/runs"));
  return <DeleteButton kind="run" id={run.id} name={runName(run)} onDeleted={leave} />;
}
