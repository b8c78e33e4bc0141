import { type ReactNode, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { NOTE_CHARACTERS } from "@/server/workbench/shapes/notes";

interface NoteFormProps {
  label: string;
  action: string;
  /** The note's text, if this edits one. */
  initial?: string;
  placeholder?: string;
  busy: boolean;
  /** `clear` empties the box. */
  onSubmit(text: string, clear: () => void): void;
  /** Further buttons. */
  children?: ReactNode;
}

export function NoteForm({ label, action, initial, placeholder, busy, onSubmit, children }: NoteFormProps) {
  const id = useId();
  const [text, setText] = useState(initial ?? "");
  // Not `maxLength`, which would cut a pasted note short without a word.
  const excess = text.trim().length - NOTE_CHARACTERS;
  return (
    <form
      className="space-y-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) onSubmit(text, () => setText(""));
      }}
    >
      <textarea
        // biome-ignore lint/a11y/noAutofocus: it takes the place of the Edit button that was pressed
        autoFocus={initial !== undefined}
        required
        aria-label={label}
        aria-describedby={id}
        aria-invalid={excess > 0}
        placeholder={placeholder}
        rows={2}
        className="control field-sizing-content block min-h-14 w-full"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" variant="primary" disabled={excess > 0}>
          {action}
        </Button>
        {children}
        <p id={id} role="status" className="text-danger text-xs">
          {excess > 0 && `A note holds at most ${NOTE_CHARACTERS} characters. Take out ${excess}.`}
        </p>
      </div>
    </form>
  );
}
