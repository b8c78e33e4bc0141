import { useId } from "react";
import { Select } from "@/components/ui/select";
import { Chips } from "./chips";
import type { Field } from "./fields";

interface InputFieldProps {
  field: Field;
  value: unknown;
  /** `undefined` leaves the field out of the input, so that the plugin decides. */
  onChange(value: unknown): void;
}

export function InputField(props: InputFieldProps) {
  const id = useId();
  const { field, value, onChange } = props;
  const hint = (
    <p id={`${id}-hint`} className="mt-1.5 text-ink-faint text-xs empty:hidden">
      {field.description}
    </p>
  );
  if (field.control.kind === "some-of") {
    return (
      <fieldset aria-describedby={`${id}-hint`} className="col-span-full min-w-0">
        <legend className="mb-1.5 font-medium">{field.title}</legend>
        <Chips
          options={field.control.options}
          chosen={Array.isArray(value) ? value : []}
          onChange={onChange}
        />
        {hint}
      </fieldset>
    );
  }
  if (field.control.kind === "boolean") {
    return (
      <div className="col-span-full min-w-0">
        <label className="flex w-fit cursor-pointer items-center gap-2 font-medium">
          <input
            type="checkbox"
            className="size-4 shrink-0"
            aria-describedby={`${id}-hint`}
            checked={value === true}
            onChange={({ target }) => onChange(target.checked)}
          />
          {field.title}
        </label>
        {hint}
      </div>
    );
  }
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="mb-1.5 block font-medium">
        {field.title}
      </label>
      <Control {...props} id={id} />
      {hint}
    </div>
  );
}

function Control({ id, field, value, onChange }: InputFieldProps & { id: string }) {
  const { control, required } = field;
  const common = { id, required, "aria-describedby": `${id}-hint`, className: "control block w-full" };
  // Typed controls keep their own text, so that what is half typed is not rewritten under the cursor.
  const typed = value === undefined ? "" : [value].flat().join("\n");
  // A value that is set from elsewhere, as by a skill, is written in while the cursor is away.
  const follow = (element: HTMLInputElement | HTMLTextAreaElement | null) => {
    if (element && element !== document.activeElement && element.validity.valid) element.value = typed;
  };
  switch (control.kind) {
    case "one-of": {
      const options = control.options.map(({ label }, index) => ({ value: String(index), label }));
      const index = control.options.findIndex((option) => option.value === value);
      const unset =
        field.initial === undefined ? [{ value: "", label: required ? "Choose…" : "Automatic" }] : [];
      return (
        <Select
          {...common}
          className="w-full"
          options={[...unset, ...options]}
          value={index < 0 ? "" : String(index)}
          onChange={(chosen) => onChange(chosen ? control.options[Number(chosen)]?.value : undefined)}
        />
      );
    }
    case "number":
      return (
        <input
          {...common}
          type="number"
          min={control.min}
          max={control.max}
          step={control.whole ? 1 : "any"}
          ref={follow}
          defaultValue={typed}
          onChange={({ target }) => onChange(target.value ? target.valueAsNumber : undefined)}
        />
      );
    case "text":
    case "date":
      return (
        <input
          {...common}
          type={control.kind}
          ref={follow}
          defaultValue={typed}
          onChange={({ target }) => onChange(target.value || undefined)}
        />
      );
    case "lines":
      return (
        <textarea
          {...common}
          rows={2}
          placeholder="One on each line"
          ref={follow}
          defaultValue={typed}
          onChange={({ target }) => {
            const lines = target.value
              .split("\n")
              .map((line) => line.trim())
              .filter(Boolean);
            onChange(lines.length === 0 ? undefined : control.numeric ? lines.map(Number) : lines);
          }}
        />
      );
    case "boolean":
    case "some-of":
      return null;
  }
}
