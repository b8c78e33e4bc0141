import { useEffect, useId, useRef, useState } from "react";
import { Button } from "@/components/ui/button";

/** Pasted text becomes an upload like any other, so it is kept, previewed and checked in the same way. */
export function PasteBox({ onUse, onCancel }: { onUse(file: File): void; onCancel(): void }) {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [hasText, setHasText] = useState(false);
  useEffect(() => box.current?.focus(), []);
  return (
    <form
      className="card p-4"
      onSubmit={(event) => {
        event.preventDefault();
        // The byte-order mark leaves no doubt of the encoding, however short the text.
        onUse(new File(["\uFEFF", box.current?.value ?? ""], "pasted.txt"));
      }}
    >
      <label htmlFor={id} className="mb-1.5 block font-medium">
        Pasted text
      </label>
      <textarea
        ref={box}
        id={id}
        rows={8}
        dir="auto"
        spellCheck={false}
        placeholder="Lines of text, or cells copied from a spreadsheet"
        className="control block w-full"
        onChange={({ target }) => setHasText(/\S/.test(target.value))}
      />
      <div className="mt-3 flex justify-end gap-2">
        <Button variant="quiet" onClick={onCancel}>
          Cancel
        </Button>
        <Button type="submit" variant="primary" disabled={!hasText}>
          Use this text
        </Button>
      </div>
    </form>
  );
}
