import { useEffect, useEffectEvent, useState } from "react";
import { Select } from "@/components/ui/select";
import { useDebounced } from "@/components/ui/use-debounced";
import { SEARCH_LIMIT } from "../queries/shapes";

export function Search({ initial, onSettle }: { initial: string; onSettle(text: string): void }) {
  const [text, setText] = useState(initial);
  const settled = useDebounced(text.trim());
  const report = useEffectEvent(onSettle);
  useEffect(() => report(settled), [settled]);
  return (
    <input
      type="search"
      aria-label="Search these rows"
      placeholder="Search these rows"
      maxLength={SEARCH_LIMIT}
      className="control w-full"
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
}

export function Choice<Value extends string | number>(props: {
  name: string;
  value: Value | undefined;
  values: readonly Value[] | undefined;
  label(value: Value): string;
  onChange(value: Value | undefined): void;
}) {
  const { name, value, values = [], label, onChange } = props;
  const offered = value === undefined || values.includes(value) ? values : [value, ...values];
  return (
    <Select
      aria-label={name}
      className={value === undefined ? "text-ink-soft" : "font-medium text-accent"}
      value={String(value ?? "")}
      options={[
        { value: "", label: `${name}: any` },
        ...offered.map((one) => ({ value: String(one), label: label(one) })),
      ]}
      onChange={(chosen) => onChange(offered.find((one) => String(one) === chosen))}
    />
  );
}

/** The field keeps its own value, or the address would overwrite a date that is half typed. */
export function Day(props: {
  label: string;
  value: string | undefined;
  onChange(day: string | undefined): void;
}) {
  return (
    <input
      type="date"
      aria-label={props.label}
      className={`control min-w-0 flex-1 ${props.value ? "font-medium text-accent" : "text-ink-soft"}`}
      defaultValue={props.value}
      onChange={({ target }) => props.onChange(target.value || undefined)}
    />
  );
}
