import { useMemo, useState } from "react";
import { formatCount } from "@/components/ui/format";
import { JsonTree } from "@/components/ui/json-tree";
import { PagedText } from "@/components/ui/paged-text";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { structureOf } from "@/components/ui/text-or-json";
import { Choice } from "./choice";

/** A longer text is parsed only on request, since that holds up the page. */
const PARSED_AT_ONCE = 1_000_000;

/** A text of any length, to search, to walk as JSON or to save. `href` is where the server has it, if it does. */
export function LongText({ text, label, href }: { text: string; label: string; href?: string }) {
  const mayBeJson = /^\s*[[{]/.test(text.slice(0, 100));
  const [chosen, setChosen] = useState<"Text" | "JSON">();
  const wantsJson = chosen ? chosen === "JSON" : mayBeJson && text.length <= PARSED_AT_ONCE;
  const value = useMemo(() => (wantsJson ? structureOf(text) : null), [wantsJson, text]);
  return (
    <div className="space-y-1.5">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-xs">
        {mayBeJson && (
          <Choice<"Text" | "JSON">
            label="Show as"
            options={["Text", "JSON"]}
            chosen={value ? "JSON" : "Text"}
            onChoose={setChosen}
          />
        )}
        <span className="mr-auto text-ink-faint tabular-nums">
          {chosen === "JSON" && !value ? "It is not valid JSON." : formatCount(text.length, "character")}
        </span>
        {href ? (
          <a download href={href} className="link">
            Download
          </a>
        ) : (
          <button type="button" className="link" onClick={() => save(text, `${label}.txt`)}>
            Download
          </button>
        )}
      </div>
      {value ? (
        <ScrollRegion label={`${label}, as JSON`} className="max-h-96">
          <JsonTree value={value} />
        </ScrollRegion>
      ) : (
        <PagedText text={text} label={label} />
      )}
    </div>
  );
}

function save(text: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
