import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { useMemo, useState } from "react";
import { ApiError, postJson } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { LoadError, Loading } from "@/components/ui/states";
import type { CreateRun, PluginInfo, WorkbenchInfo } from "@/server/workbench/api";
import { fieldsOf } from "./fields";
import { FilePreview } from "./file-preview";
import { Destination, GoalField } from "./goal";
import { InputField } from "./input-field";
import { usePreview } from "./use-preview";

interface RunFormProps {
  plugin: PluginInfo;
  fileId: string | undefined;
  model: WorkbenchInfo["model"];
  goal: string;
  onGoalChange(goal: string): void;
}

export function RunForm({ plugin, fileId, model, goal, onGoalChange }: RunFormProps) {
  // Holds only what the user has changed, so that the run still says what it assumed.
  const [input, setInput] = useState<Record<string, unknown>>({ file: fileId });
  const preview = usePreview(plugin, input);
  const stated = (model && goal.trim()) || null;
  const start = useStart(plugin.name, input, stated);

  const refused = preview.error instanceof ApiError && [400, 422].includes(preview.error.status);
  if (plugin.hasPreview && !preview.data) {
    if (!preview.error)
      return (
        <div className="card">
          <Loading what="the preview" />
        </div>
      );
    if (!refused) return <LoadError what="the preview" query={preview} />;
    // A missing required field is refused too, and the form is needed to fill it.
    if (!fieldsOf(plugin.inputSchema).some((field) => field.required)) {
      return (
        <Notice tone="danger" title="This file cannot be used">
          {preview.error.message}
        </Notice>
      );
    }
  }
  const problem = refused ? preview.error?.message : preview.data?.problem;
  return (
    <>
      {preview.data && <FilePreview preview={preview.data} updating={preview.updating} />}
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          start.mutate();
        }}
      >
        <div className="grid gap-4 p-4 sm:grid-cols-[repeat(auto-fill,minmax(15rem,1fr))]">
          {fieldsOf(plugin.inputSchema, preview.data?.choices).map((field) => (
            <InputField
              key={field.name}
              field={field}
              value={input[field.name] ?? field.initial}
              onChange={(value) => setInput({ ...input, [field.name]: value })}
            />
          ))}
          <GoalField model={model} goal={goal} onChange={onGoalChange} />
          <div className="col-span-full space-y-2 empty:hidden">
            {problem && <Notice tone="danger">{problem}</Notice>}
            {start.error && (
              <Notice tone="danger" title="The run was not started">
                {start.error.message}
              </Notice>
            )}
          </div>
        </div>
        <div className="bottom-0 flex sm:sticky flex-wrap items-center gap-3 rounded-b-lg border-t bg-surface px-4 py-3">
          <Destination model={stated ? model : null} />
          <Button
            type="submit"
            variant="primary"
            className="max-sm:w-full"
            disabled={Boolean(problem) || start.isPending || start.isSuccess}
          >
            <Play aria-hidden />
            Start run
          </Button>
        </div>
      </form>
    </>
  );
}

function useStart(plugin: string, input: CreateRun["input"], goal: string | null) {
  const router = useRouter();
  // One key for one request, so that pressing Start again after a lost answer makes no second run.
  const request = useMemo(() => {
    const body: CreateRun = { plugin, input, goal };
    return { body, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  }, [plugin, input, goal]);
  return useMutation({
    mutationFn: () => postJson<{ id: string }>("/api/runs", request.body, { "Idempotency-Key": request.key }),
    onSuccess: ({ id }) => router.push(`/runs/${id}`),
  });
}
