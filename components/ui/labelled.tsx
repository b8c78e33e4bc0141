import { type ReactNode, useId } from "react";

interface LabelledProps {
  label: string;
  hint?: ReactNode;
  /** The control, which must take these attributes. */
  children(attributes: { id: string; "aria-describedby": string | undefined }): ReactNode;
}

export function Labelled({ label, hint, children }: LabelledProps) {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1.5">
      <label htmlFor={id} className="block font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-ink-faint text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}
