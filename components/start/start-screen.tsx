"use client";
import { useState } from "react";
import { usePlugins, useWorkbench } from "@/components/api/workbench";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useUrlState } from "@/components/ui/use-url-state";
import type { PluginInfo, WorkbenchInfo } from "@/server/workbench/api";
import { fileFieldOf } from "./fields";
import { FilePicker } from "./file-picker";
import { RunForm } from "./run-form";
import { TaskPicker } from "./task-picker";
import { useSourceFile } from "./use-source-file";

export function StartScreen() {
  const plugins = usePlugins();
  const workbench = useWorkbench();
  return (
    <div className="mx-auto max-w-4xl space-y-4">
      <div>
        <h1 className="font-semibold text-xl tracking-tight">New run</h1>
        <p className="mt-0.5 text-ink-soft">
          Choose a task and give it a file. The result is checked against that file, then waits for your
          review.
        </p>
      </div>
      <Loaded what="the tasks" query={plugins}>
        {(list) => (
          <Loaded what="the settings" query={workbench}>
            {(info) => <Steps plugins={list} workbench={info} />}
          </Loaded>
        )}
      </Loaded>
    </div>
  );
}

function Steps({ plugins, workbench }: { plugins: PluginInfo[]; workbench: WorkbenchInfo }) {
  const [params, updateUrl] = useUrlState();
  const [task, setTask] = useState(params.get("task"));
  const [goal, setGoal] = useState("");
  const source = useSourceFile(workbench.maxUploadBytes);
  const plugin = plugins.find(({ name }) => name === task) ?? plugins[0];
  if (!plugin) return <Notice tone="warning">This server has no plugins, so there is nothing to run.</Notice>;
  const fileField = fileFieldOf(plugin.inputSchema);
  const fileId = fileField ? source.file?.id : undefined;
  return (
    <>
      <TaskPicker
        plugins={plugins}
        selected={plugin}
        onSelect={(name) => {
          setTask(name);
          updateUrl({ task: name });
        }}
      />
      {fileField && (
        <FilePicker plugin={plugin} field={fileField} source={source} maxBytes={workbench.maxUploadBytes} />
      )}
      {(fileId || !fileField) && (
        <RunForm
          key={`${plugin.name} ${fileId}`}
          plugin={plugin}
          fileId={fileId}
          model={workbench.model}
          goal={goal}
          onGoalChange={setGoal}
        />
      )}
    </>
  );
}
