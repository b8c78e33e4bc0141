import { Globe, Lock } from "lucide-react";
import { useId } from "react";
import type { Preview, WorkbenchInfo } from "@/server/workbench/api";

type Model = WorkbenchInfo["model"];

export function GoalField(props: { model: Model; goal: string; onChange(goal: string): void }) {
  const id = useId();
  if (!props.model) {
    return (
      <p className="col-span-full text-ink-faint text-xs">
        To give a run a goal, add a model: set <code>RUNLENS_MODEL</code>, <code>OPENAI_BASE_URL</code> and{" "}
        <code>OPENAI_API_KEY</code>, then restart RunLens.
      </p>
    );
  }
  return (
    <div className="col-span-full">
      <label htmlFor={id} className="mb-1.5 block font-medium">
        Goal <span className="font-normal text-ink-faint">(optional)</span>
      </label>
      <textarea
        id={id}
        rows={2}
        maxLength={4000}
        placeholder="What do you want to find out?"
        aria-describedby={`${id}-hint`}
        className="control block w-full"
        value={props.goal}
        onChange={(event) => props.onChange(event.target.value)}
      />
      <p id={`${id}-hint`} className="mt-1.5 text-ink-faint text-xs">
        With a goal, {props.model.name} chooses each step. Without one, the task’s fixed steps run.
      </p>
    </div>
  );
}

const roughly = (count: number) => Number(count.toPrecision(2)).toLocaleString("en");

/** Says where the data will go. A model is used for a goal, or where the task has an `estimate` of its own use. */
export function Destination(props: { model: Model; hasGoal: boolean; estimate: Preview["modelEstimate"] }) {
  const { hasGoal, estimate } = props;
  const model = hasGoal || estimate ? props.model : null;
  const Icon = model ? Globe : Lock;
  return (
    <p role="status" className="flex min-w-0 flex-1 basis-64 gap-2 text-ink-soft">
      <Icon aria-hidden className={`mt-0.5 size-4 shrink-0 ${model ? "text-warning" : "text-success"}`} />
      {model ? (
        <span className="min-w-0">
          {hasGoal ? "Your goal and text from the file" : "The chosen text"} will be sent to{" "}
          <strong className="font-semibold text-ink">{model.host}</strong> ({model.name}).
          {estimate && (
            <span className="block text-ink-faint text-xs">
              About {roughly(estimate.calls)} {estimate.calls === 1 ? "call" : "calls"} and{" "}
              {roughly(estimate.tokens)} tokens{hasGoal && ", besides the steps for your goal"}.
            </span>
          )}
        </span>
      ) : (
        "Your data stays on this RunLens server. No model is used."
      )}
    </p>
  );
}
