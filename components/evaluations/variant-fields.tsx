import type { ReactNode } from "react";
import { useWorkbench } from "@/components/api/workbench";
import { Select } from "@/components/ui/select";
import { plannerNameSchema } from "@/server/runtime/events";
import type { PluginInfo } from "@/server/workbench/api";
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
      <Field label="Added to the prompt">
        <textarea
          rows={3}
          className="control h-auto w-full py-1.5"
          value={variant.prompts?.added ?? ""}
          onChange={({ target }) => change({ prompts: target.value ? { added: target.value } : undefined })}
        />
      </Field>
    </fieldset>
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
