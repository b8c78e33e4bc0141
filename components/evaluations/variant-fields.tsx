import { type ReactNode, useState } from "react";
import { useWorkbench } from "@/components/api/workbench";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/select";
import { plannerNameSchema } from "@/server/runtime/events";
import type { PluginInfo, PromptPart } from "@/server/workbench/api";
import type { Variant } from "@/server/workbench/shapes/evaluations";

const choices = (names: string[]) => [
  { value: "", label: "The default" },
  ...names.map((value) => ({ value, label: value })),
];
const modelName = ({ provider, name }: { provider: string; name: string }) => `${provider}/${name}`;

export function VariantFields(props: {
  legend: string;
  plugin?: PluginInfo;
  variant: Variant;
  onChange(variant: Variant): void;
}) {
  const { legend, plugin, variant } = props;
  const models = (useWorkbench().data?.models ?? []).map(({ provider, name }) => ({ provider, name }));
  const change = (changes: Partial<Variant>) => props.onChange({ ...variant, ...changes });
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">{legend}</legend>
      <Field label="Name">
        <input
          required
          maxLength={100}
          className="control w-full"
          value={variant.name}
          onChange={({ target }) => change({ name: target.value })}
        />
      </Field>
      <Field label="Planner">
        <Select
          options={choices(plannerNameSchema.options)}
          value={variant.planner ?? ""}
          onChange={(name) => change({ planner: plannerNameSchema.safeParse(name).data })}
        />
      </Field>
      <Field label="Model">
        <Select
          options={choices(models.map(modelName))}
          value={variant.model ? modelName(variant.model) : ""}
          onChange={(name) => change({ model: models.find((model) => modelName(model) === name) })}
        />
      </Field>
      <Field label="Skill">
        <Select
          options={choices(plugin?.skills.map(({ name }) => name) ?? [])}
          value={variant.skill ?? ""}
          onChange={(skill) => change({ skill: skill || undefined })}
        />
      </Field>
      <PromptFields
        key={plugin?.name}
        parts={plugin?.prompts ?? []}
        prompts={variant.prompts ?? {}}
        onChange={(prompts) => change({ prompts })}
      />
    </fieldset>
  );
}

const READERS = {
  call: "A tool sends this to the model, under any planner.",
  planner: "Only a model that chooses the steps reads this, so not under the workflow planner.",
};

function PromptFields(props: {
  parts: PromptPart[];
  prompts: Record<string, string>;
  onChange(prompts: Record<string, string>): void;
}) {
  const { parts, prompts, onChange } = props;
  const [id, setId] = useState("");
  const part = parts.find((each) => each.id === id);
  const { [id]: reworded, ...others } = prompts;
  const options = parts.map((each) => ({
    value: each.id,
    label: each.id in prompts ? `${each.id} (changed)` : each.id,
  }));
  return (
    <>
      <Field label="Prompt to change">
        <Select
          options={
            part
              ? options
              : [{ value: "", label: parts.length > 0 ? "None" : "Choose a case first" }, ...options]
          }
          value={id}
          onChange={setId}
        />
      </Field>
      {part && (
        <>
          <Field label="Its text">
            <textarea
              rows={8}
              className="control h-auto w-full py-1.5"
              value={reworded ?? part.text}
              onChange={({ target: { value } }) =>
                onChange(value === part.text ? others : { ...others, [id]: value })
              }
            />
          </Field>
          <div className="flex items-start justify-between gap-3">
            <p className="text-ink-faint text-xs">{READERS[part.readBy]}</p>
            {reworded !== undefined && <Button onClick={() => onChange(others)}>Restore</Button>}
          </div>
        </>
      )}
    </>
  );
}

function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
    <label className="block">
      <span className="mb-1 block text-ink-soft text-xs">{label}</span>
      {children}
    </label>
  );
}
