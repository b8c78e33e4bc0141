import type { Ref } from "react";
import { changedBy, type Field, type Input, shownValue } from "./fields";
import { Fold } from "./fold";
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
  return (
    <Fold
      ref={ref}
      title={title}
      summary={props.fields.map((field) => field.title).join(", ")}
      aside={changed > 0 && <span className="text-accent">{changed} changed</span>}
      startsOpen={wanted || changed > 0}
    >
      <div className={FIELD_GRID}>
        <Fields {...props} />
      </div>
    </Fold>
  );
}
