import { ListChecks, ScanSearch } from "lucide-react";
import { Button } from "@/components/ui/button";
import { formatCount, formatShare } from "@/components/ui/format";
import type { Accuracy, Analysis } from "../../documents";
import { useEditor } from "../editing/editor";
import { openCheck } from "../selection";

export function Agreement({ accuracy }: { accuracy: Accuracy }) {
  const { agreed, checked, population, interval, revision, regrouped } = accuracy;
  return (
    <>
      <strong className="font-semibold text-ink">{formatShare(agreed, checked)} agreement</strong> (95%
      interval {Math.round(100 * interval.low)}–{Math.round(100 * interval.high)}%): a person found that{" "}
      {agreed} of {formatCount(checked, "row")} fit their theme, drawn at random from the{" "}
      {formatCount(population, "row")} in problem themes.
      {regrouped && ` That was in revision ${revision}, and rows have changed theme since.`}
    </>
  );
}

/** The measured accuracy and the ways to measure it, for a reviewer, and to improve it, for anyone who may edit. */
export function AccuracyLine({ analysis: { accuracy, accounting } }: { analysis: Analysis }) {
  const editor = useEditor();
  const mayCheck = editor !== null && accounting.problemThemes > 0;
  if (!accuracy && !mayCheck) return null;
  return (
    <div
      className={`flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-4 py-2 ${accuracy ? "" : "print:hidden"}`}
    >
      <p className="min-w-0 flex-1 basis-64 text-ink-soft">
        {accuracy ? (
          <Agreement accuracy={accuracy} />
        ) : (
          `Nobody has checked how well the rows fit their themes. It takes ${editor?.isReviewer ? "" : "a reviewer "}a few minutes.`
        )}
      </p>
      {mayCheck && (
        <div className="flex flex-wrap gap-1.5 print:hidden">
          {editor.isReviewer && (
            <Button onClick={() => openCheck("accuracy")}>
              <ListChecks aria-hidden />
              Check accuracy
            </Button>
          )}
          <Button onClick={() => openCheck("doubtful")}>
            <ScanSearch aria-hidden />
            Doubtful rows
          </Button>
        </div>
      )}
    </div>
  );
}
