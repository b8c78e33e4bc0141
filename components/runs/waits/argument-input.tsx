import { useId } from "react";
import { Select } from "@/components/ui/select";
import type { ArgumentField } from "./argument-fields";

interface ArgumentInputProps {
  field: ArgumentField;
  value: unknown;
  /** `undefined` leaves the argument out. */
  onChange(value: unknown): void;
}

export function ArgumentInput(props: ArgumentInputProps) {
  const id = useId();
  const { name, title = name, description, required } = props.field;
  return (
    <div>
      <label htmlFor={id} className="mb-1 block font-medium">
        {title} {!required && <span className="font-normal text-ink-faint">(optional)</span>}
      </label>
      <Control {...props} id={id} />
      <p id={`${id}-hint`} className="mt-1 text-ink-faint text-xs empty:hidden">
        {description}
      </p>
    </div>
  );
}

function Control({ id, field, value, onChange }: ArgumentInputProps & { id: string }) {
  const common = { id, "aria-describedby": `${id}-hint` };
  const text = value === undefined ? "" : String(value);
  const choices = field.type === "boolean" ? [true, false] : field.enum;
  if (choices) {
    const unset = { value: "", label: field.default === undefined ? "Not set" : `Default: ${field.default}` };
    const options = choices.map((choice) => ({ value: JSON.stringify(choice), label: String(choice) }));
    return (
      <Select
        {...common}
        className="max-w-64"
        options={field.required ? options : [unset, ...options]}
        value={JSON.stringify(value) ?? ""}
        onChange={(chosen) => onChange(chosen ? JSON.parse(chosen) : undefined)}
      />
    );
  }
  return field.type === "string" ? (
    <textarea
      {...common}
      rows={Math.min(8, text.split("\n").length)}
      className="control field-sizing-content block max-h-80 w-full"
      value={text}
      onChange={({ target }) => onChange(target.value || (field.required ? "" : undefined))}
    />
  ) : (
    <input
      {...common}
      type="number"
      step={field.type === "integer" ? 1 : "any"}
      className="control block w-40"
      defaultValue={text}
      onChange={({ target }) => onChange(target.value ? target.valueAsNumber : undefined)}
    />
  );
}
