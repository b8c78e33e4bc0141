import { useState } from "react";
import { useWorkbench } from "@/components/api/workbench";
import type { PluginInfo, WorkbenchInfo } from "@/server/workbench/api";
import type { SkillInfo } from "@/server/workbench/shapes/skills";
import type { Input } from "./fields";
import { type Choices, settle, withPresetsOf } from "./run-settings";

export type Settings = ReturnType<typeof useRunSettings>;

interface Form {
  plugin: PluginInfo;
  model: WorkbenchInfo["model"];
  goal: string;
  input: Input;
  setInput(input: Input): void;
}

export function useRunSettings(form: Form, earlierSkill?: string | null) {
  const workbench = useWorkbench().data;
  const [choices, setChoices] = useState<Choices>({
    skill: form.plugin.skills.find(({ name }) => name === earlierSkill && name !== form.plugin.defaultSkill),
  });
  const choose = (changes: Choices) => setChoices({ ...choices, ...changes });
  return {
    ...settle(choices, form, {
      model: form.model,
      cheapModel: workbench?.cheapModel ?? null,
      budget: workbench?.budget ?? null,
    }),
    plugin: form.plugin,
    workbench,
    choices,
    choose,
    /** Its presets go into the form, where they can be seen and changed. */
    chooseSkill(skill: SkillInfo | undefined) {
      form.setInput(withPresetsOf(skill, choices.skill, form.input));
      choose({ skill });
    },
  };
}
