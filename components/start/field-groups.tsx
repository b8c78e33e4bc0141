import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { changedBy, type Field, type Input, shownValue } from "./fields";
import { InputField } from "./input-field";

export const FIELD_GRID = "grid gap-4 sm:grid-cols-[repeat(auto-fill,minmax(15rem,1fr))]";

interface FieldsProps {
  fields: Field[];
  input: Input;
  onChange(input: Input): void;
}

export function Fields({ fields, input, onChange }: FieldsProps) {
  return fields.map((field) => (
    <InputField
      key={field.name}
      field={field}
      value={shownValue(field, input)}
      onChange={(value) => onChange(changedBy(field, value, input))}
    />
  ));
}

/** The fields that name a `group`, folded away under it. */
export function FieldGroups({ fields, ...rest }: FieldsProps) {
  const titles = new Set(fields.flatMap(({ group }) => group ?? []));
  return [...titles].map((title) => (
    <Group key={title} title={title} fields={fields.filter(({ group }) => group === title)} {...rest} />
  ));
}

function Group({ title, ...props }: FieldsProps & { title: string }) {
  const changed = props.fields.filter(({ name }) => props.input[name] !== undefined).length;
  const [open, setOpen] = useState(changed > 0);
  return (
    <details
      open={open}
      className="group border-t"
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      // The browser can point at a refused value only once it is in view.
      onInvalid={({ currentTarget }) => {
        currentTarget.open = true;
      }}
    >
      <summary className="flex cursor-pointer list-none items-center gap-2 px-4 py-2.5 -outline-offset-2 hover:bg-subtle [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-4 shrink-0 text-ink-faint group-open:rotate-90" />
        <span className="shrink-0 font-medium">{title}</span>
        <span aria-hidden className="truncate text-ink-faint text-xs group-open:hidden">
          {props.fields.map((field) => field.title).join(", ")}
        </span>
        {changed > 0 && <span className="ml-auto shrink-0 text-accent text-xs">{changed} changed</span>}
      </summary>
      <div className={`${FIELD_GRID} px-4 pt-1.5 pb-4`}>
        <Fields {...props} />
      </div>
    </details>
  );
}
