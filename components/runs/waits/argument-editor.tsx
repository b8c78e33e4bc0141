import { useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { type Arguments, argumentFields, parseArguments } from "./argument-fields";
import { ArgumentInput } from "./argument-input";

interface ArgumentEditorProps {
  /** The tool's JSON Schema. */
  parameters: unknown;
  /** The arguments as the model wrote them. */
  text: string;
  onAllow(edited: Arguments): void;
  onClose(): void;
}

export function ArgumentEditor({ parameters, text, onAllow, onClose }: ArgumentEditorProps) {
  const proposed = parseArguments(text);
  const fields = proposed && argumentFields(parameters, proposed);
  const [json, setJson] = useState(proposed ? JSON.stringify(proposed, null, 2) : text);
  const edited = parseArguments(json);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>("input, textarea, select")?.focus(), []);
  return (
    <form
      ref={form}
      aria-label="Edit the call"
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (edited) onAllow(edited);
      }}
    >
      {fields?.map((field) => (
        <ArgumentInput
          key={field.name}
          field={field}
          value={edited?.[field.name]}
          onChange={(value) => setJson(JSON.stringify({ ...edited, [field.name]: value }))}
        />
      )) ?? (
        <label className="block font-medium">
          Arguments, as JSON
          <textarea
            rows={10}
            spellCheck={false}
            aria-invalid={!edited}
            className="control mt-1 block w-full font-mono font-normal text-xs"
            value={json}
            onChange={({ target }) => setJson(target.value)}
          />
        </label>
      )}
      <p role="status" className="text-danger empty:hidden">
        {!edited && "This is not one JSON object. Check its quotes, commas and brackets."}
      </p>
      <div className="flex flex-wrap gap-2">
        <Button type="submit" variant="primary" disabled={!edited}>
          Allow as edited
        </Button>
        <Button onClick={onClose}>Discard the edit</Button>
      </div>
    </form>
  );
}
