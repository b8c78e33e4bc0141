interface ChoiceProps<Option> {
  label: string;
  options: readonly Option[];
  chosen: Option;
  onChoose(option: Option): void;
}

/** One of a few ways to look at something. */
export function Choice<Option extends string>({ label, options, chosen, onChoose }: ChoiceProps<Option>) {
  return (
    <fieldset aria-label={label} className="flex shrink-0 rounded-md border bg-subtle p-0.5">
      {options.map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === chosen}
          onClick={() => onChoose(option)}
          className="h-6 rounded-sm px-2 font-medium text-ink-soft text-xs hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-xs"
        >
          {option}
        </button>
      ))}
    </fieldset>
  );
}
