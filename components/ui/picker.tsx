import { type KeyboardEvent, useId, useState } from "react";

export interface PickerOption {
  value: string;
  label: string;
  hint?: string;
}

interface PickerProps {
  label: string;
  /** The form's fields: `name` is the chosen value, and `${name}Text` what was typed. */
  name: string;
  placeholder: string;
  maxLength?: number;
  optionsFor(typed: string): PickerOption[];
}

const reveal = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

/** Chooses one of many in a form: type to narrow the list, and move with the arrow keys. */
export function Picker({ label, name, optionsFor, ...input }: PickerProps) {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [wanted, setWanted] = useState<string>();
  const options = optionsFor(typed.trim());
  // Nothing is chosen until the person has typed or pointed, so a stray Enter picks nothing.
  const at = wanted ? options.findIndex(({ value }) => value === wanted) : typed.trim() ? 0 : -1;
  const chosen = options[at];
  function move(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    setWanted((options[at + step] ?? chosen)?.value);
  }
  return (
    <div className="space-y-1.5">
      <input
        {...input}
        ref={(field) => field?.setCustomValidity(chosen ? "" : "Choose one from the list.")}
        name={`${name}Text`}
        role="combobox"
        aria-label={label}
        aria-expanded={options.length > 0}
        aria-controls={id}
        aria-autocomplete="list"
        aria-activedescendant={chosen && `${id}-${at}`}
        autoComplete="off"
        className="control w-full"
        value={typed}
        onKeyDown={move}
        onChange={({ target }) => {
          setTyped(target.value);
          setWanted(undefined);
        }}
      />
      <input type="hidden" name={name} value={chosen?.value ?? ""} />
      <div className="h-64 rounded-md border">
        {options.length === 0 && <p className="p-3 text-ink-soft">Nothing matches.</p>}
        <div
          id={id}
          role="listbox"
          aria-label={label}
          hidden={options.length === 0}
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
          className="h-full overflow-y-auto p-1"
        >
          {options.map((option, index) => (
            // biome-ignore lint/a11y: the focus and the keys stay with the combobox
            <div
              key={option.value}
              id={`${id}-${index}`}
              ref={index === at ? reveal : undefined}
              role="option"
              aria-selected={index === at}
              onClick={() => setWanted(option.value)}
              className="flex cursor-pointer items-baseline justify-between gap-3 rounded-md px-2 py-1.5 hover:bg-subtle aria-selected:bg-accent-tint aria-selected:font-medium aria-selected:text-accent"
            >
              <bdi className="min-w-0">{option.label}</bdi>{" "}
              <span className="shrink-0 font-normal text-ink-soft text-xs tabular-nums">{option.hint}</span>
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
