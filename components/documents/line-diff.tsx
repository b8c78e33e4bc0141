import clsx from "clsx";
import { ScrollRegion } from "@/components/ui/scroll-region";
import type { DocumentDiff } from "@/server/workbench/shapes/revisions";

const TINTS: Record<string, string> = { "+": "bg-success-tint", "-": "bg-danger-tint" };

export function LineDiff({ title, hunks }: DocumentDiff) {
  if (!hunks)
    return (
      <p className="px-4 pb-3 text-ink-soft">Too many lines differ to show here. Download both versions.</p>
    );
  if (hunks.length === 0) return <p className="px-4 pb-3 text-ink-soft">Only its white space differs.</p>;
  return (
    <ScrollRegion label={`Changed lines of ${title}`} className="max-h-[32rem]">
      <div className="pb-2 font-mono text-xs">
        {hunks.map(({ newStart, lines }) => (
          <div key={newStart}>
            <p className="bg-subtle px-4 py-1 text-ink-faint">From line {newStart}</p>
            {lines.map((line, index) => (
              <p
                // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and a comparison never changes
                key={index}
                className={clsx("flex gap-2 px-4 py-0.5", TINTS[line.charAt(0)] ?? "text-ink-soft")}
              >
                <span className="w-2 shrink-0 whitespace-pre">{line.charAt(0)}</span>
                <span className="min-w-0 whitespace-pre-wrap">{line.slice(1)}</span>
              </p>
            ))}
          </div>
        ))}
      </div>
    </ScrollRegion>
  );
}
