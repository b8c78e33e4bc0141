import { CircleAlert, RotateCw } from "lucide-react";
import { IfMay } from "@/components/projects/current-project";
import { Button } from "@/components/ui/button";
import { useBrief } from "../use-brief";
import { WaitCard, type WaitProps } from "./wait-card";

export function FailedStep({ runId, wait, control }: WaitProps<"retry"> & { runId: string }) {
  const step = useBrief(runId).data?.plan.find(({ id }) => id === wait.step)?.title ?? wait.step;
  return (
    <WaitCard icon={CircleAlert} title={`The step “${step}” keeps failing`} control={control}>
      <p className="whitespace-pre-wrap text-base">{wait.error.message}</p>
      <IfMay permission="contribute">
        <p className="text-ink-soft">
          Mend the cause and try again. The steps that are done are not repeated.
        </p>
        <div className="flex flex-wrap gap-2">
          <Button variant="primary" onClick={() => control.mutate({})}>
            <RotateCw aria-hidden />
            Try again
          </Button>
          <Button onClick={() => control.mutate("cancel")}>Cancel run</Button>
        </div>
      </IfMay>
    </WaitCard>
  );
}
