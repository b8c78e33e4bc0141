import { ChevronRight } from "lucide-react";
import { type Ref, useState } from "react";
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

/** The fields that name a `group`, folded away under it. A group that holds a `named` field starts open. */
export function FieldGroups({ fields, named, ...rest }: FieldsProps & { named: string[] }) {
  const titles = new Set(fields.flatMap(({ group }) => group ?? []));
  const wanted = fields.flatMap(({ name, group }) => (group && named.includes(name) ? group : []));
  return [...titles].map((title) => (
    <Group
      key={title}
      title={title}
      fields={fields.filter(({ group }) => group === title)}
      wanted={wanted.includes(title)}
      ref={title === wanted[0] ? bringIntoView : undefined}
      {...rest}
    />
  ));
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

interface GroupProps extends FieldsProps {
  title: string;
  wanted: boolean;
  ref?: Ref<HTMLDetailsElement>;
}

function Group({ title, wanted, ref, ...props }: GroupProps) {
  const changed = props.fields.filter(({ name }) => props.input[name] !== undefined).length;
  const [open, setOpen] = useState(wanted || changed > 0);
  return (
    <details
      ref={ref}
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
