import { useState } from "react";
import { useProjects } from "@/components/projects/current-project";
import { useCurrency } from "@/components/runs/spent";
import { Labelled } from "@/components/ui/labelled";
import { FormModal } from "@/components/ui/modal";
import { capabilitySchema } from "@/server/runtime/contract/coding";
import {
  DEFAULT_BUDGET,
  DEFAULT_CAPABILITIES,
  type EmployeeInfo,
  type EmployeeList,
} from "@/server/workbench/shapes/delivery";
import { CAPABILITIES } from "./capabilities";
import { useSaveEmployee } from "./use-employees";

const MILLION = 1_000_000;

interface Props {
  /** Left out for a new one. */
  employee?: EmployeeInfo;
  choices: NonNullable<EmployeeList["choices"]>;
  onClose(): void;
}

export function EmployeeDialog({ employee, choices, onClose }: Props) {
  const { projectId } = useProjects();
  const currency = useCurrency();
  const save = useSaveEmployee(employee?.id);
  const [projects, setProjects] = useState(employee?.projects.map(({ id }) => id) ?? [projectId]);
  const [repositories, setRepositories] = useState(
    employee?.repositories ?? (choices.repositories.length === 1 ? choices.repositories : []),
  );
  const [capabilities, setCapabilities] = useState(employee?.capabilities ?? DEFAULT_CAPABILITIES);
  const budget = employee?.budget ?? DEFAULT_BUDGET;
  function submit(field: (name: string) => string) {
    const amount = (name: string) => (field(name) === "" ? null : Number(field(name)));
    const [millions, cost] = [amount("millions"), amount("cost")];
    const tokens = millions === null ? null : Math.round(millions * MILLION);
    if (tokens === null && cost === null) throw new Error("Give a budget: tokens, a cost or both.");
    const rights = { projects, repositories, capabilities };
    return save({ name: field("name"), duty: field("duty"), ...rights, budget: { tokens, cost } });
  }
  return (
    <FormModal
      wide
      title={employee ? `Edit ${employee.name}` : "New employee"}
      description="It works only where you allow it, and a person reviews all that it drafts."
      action={employee ? "Save" : "Make the employee"}
      onSubmit={submit}
      onClose={onClose}
    >
      <Labelled label="Name">
        {(ids) => (
          <input
            {...ids}
            name="name"
            required
            maxLength={100}
            autoComplete="off"
            defaultValue={employee?.name}
            className="control w-full"
          />
        )}
      </Labelled>
      <Labelled label="Duty" hint="What it is there for, in a sentence or two.">
        {(ids) => (
          <textarea
            {...ids}
            name="duty"
            required
            rows={2}
            maxLength={2000}
            defaultValue={employee?.duty}
            className="control block w-full"
          />
        )}
      </Labelled>
      <div className="grid gap-3 sm:grid-cols-2">
        <Ticks
          legend="Projects"
          options={choices.projects.map(({ id, name }) => ({ value: id, title: name }))}
          chosen={projects}
          onChange={setProjects}
        />
        <Ticks
          legend="Repositories"
          options={[...new Set([...choices.repositories, ...(employee?.repositories ?? [])])].map(
            (value) => ({
              value,
              title: value,
              means: choices.repositories.includes(value) ? undefined : "No longer configured.",
            }),
          )}
          chosen={repositories}
          onChange={setRepositories}
        />
      </div>
      <Ticks
        legend="It may"
        options={capabilitySchema.options.map((value) => ({ value, ...CAPABILITIES[value] }))}
        chosen={capabilities}
        onChange={setCapabilities}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <Labelled label="Million tokens a month" hint="In all its projects together.">
          {(ids) => (
            <input
              {...ids}
              name="millions"
              type="number"
              min={0}
              step="any"
              defaultValue={budget.tokens === null ? "" : budget.tokens / MILLION}
              className="control w-full"
            />
          )}
        </Labelled>
        <Labelled
          label={`Cost a month, in ${currency ?? "…"}`}
          hint="Optional. With one, only models that have prices are used."
        >
          {(ids) => (
            <input
              {...ids}
              name="cost"
              type="number"
              min={0}
              step="any"
              defaultValue={budget.cost ?? ""}
              className="control w-full"
            />
          )}
        </Labelled>
      </div>
    </FormModal>
  );
}

interface TicksProps<Value> {
  legend: string;
  options: { value: Value; title: string; means?: string }[];
  chosen: Value[];
  onChange(chosen: Value[]): void;
}

function Ticks<Value extends string>({ legend, options, chosen, onChange }: TicksProps<Value>) {
  return (
    <fieldset className="min-w-0 space-y-1">
      <legend className="mb-1 font-medium">{legend}</legend>
      {options.map(({ value, title, means }) => (
        <label key={value} className="flex cursor-pointer items-start gap-2 py-0.5">
          <input
            type="checkbox"
            className="mt-0.75 size-3.5 shrink-0"
            checked={chosen.includes(value)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, value] : chosen.filter((each) => each !== value))
            }
          />
          <span className="min-w-0">
            {title} {means && <span className="ml-1 text-ink-faint text-xs">{means}</span>}
          </span>
        </label>
      ))}
      {options.length === 0 && <p className="text-ink-faint">None is configured yet. Settings shows how.</p>}
    </fieldset>
  );
}
