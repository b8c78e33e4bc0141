import { CircleHelp } from "lucide-react";
import { useId } from "react";
import type { Option } from "./fields";

interface QuestionProps {
  text: string;
  options: Option[];
  answer: unknown;
  onAnswer(value: unknown): void;
}

/** Something that the file leaves open, put to the user. */
export function Question({ text, options, answer, onAnswer }: QuestionProps) {
  const id = useId();
  const isOpen = answer === undefined;
  return (
    <div
      role="radiogroup"
      aria-labelledby={id}
      className={`col-span-full flex gap-2.5 rounded-lg px-3 py-2.5 ${isOpen ? "bg-warning-tint" : "bg-subtle"}`}
    >
      <CircleHelp
        aria-hidden
        className={`mt-0.5 size-4 shrink-0 ${isOpen ? "text-warning" : "text-ink-faint"}`}
      />
      <div className="min-w-0">
        <p id={id}>{text}</p>
        <div className="mt-1 flex flex-wrap gap-x-5">
          {options.map(({ value, label }) => (
            <label key={String(value)} className="flex min-h-8 cursor-pointer items-center gap-2 font-medium">
              <input type="radio" name={id} checked={value === answer} onChange={() => onAnswer(value)} />
              {label}
            </label>
          ))}
        </div>
      </div>
    </div>
  );
}
