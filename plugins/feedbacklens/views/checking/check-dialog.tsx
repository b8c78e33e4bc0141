import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type Ref, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { formatCount, formatNumber } from "@/components/ui/format";
import { Modal } from "@/components/ui/modal";
import { Loaded } from "@/components/ui/states";
import type { Accuracy, Analysis } from "../../documents";
import { doubtfulResult, type SampleResult, sampleResult } from "../../queries/shapes";
import { type Editor, useEditor } from "../editing/editor";
import { type Check, openCheck, useCheck } from "../selection";
import type { Queries } from "../source-row";
import { Agreement } from "./accuracy";
import { AccuracyCheck } from "./accuracy-check";
import { Deck, LastCard } from "./deck";
import { type QueueHandle, RowQueue } from "./row-queue";

const BATCH = 20;

const WORDS: Record<Check, { title: string; description: string }> = {
  accuracy: {
    title: "Check accuracy",
    description:
      "A random sample of the rows in problem themes, those of rejected and shipped items too. If you cannot tell, say that it does not fit.",
  },
  result: { title: "Check accuracy", description: "The report now states this figure." },
  misfits: {
    title: "Fix the rows that did not fit",
    description: "The measured accuracy stays as it is: it describes the grouping before your fixes.",
  },
  doubtful: {
    title: "Doubtful rows",
    description:
      "The least certain first. They are no random sample, so what you decide here does not affect the accuracy figure.",
  },
};

type Props = Queries & { analysis: Analysis };
type BodyProps = Props & { editor: Editor; queue: Ref<QueueHandle>; close(): void };

export function CheckDialog(props: Props) {
  const [editor, check] = [useEditor(), useCheck()];
  const queue = useRef<QueueHandle>(null);
  if (!editor || !check || (check !== "doubtful" && !editor.isReviewer)) return null;
  function close() {
    queue.current?.flush();
    openCheck(null);
  }
  const body = { ...props, editor, queue, close };
  return (
    <Modal wide {...WORDS[check]} onClose={close}>
      {check === "doubtful" ? <Doubtful {...body} /> : <Sample {...body} check={check} />}
    </Modal>
  );
}

function misfitsOf({ rows }: SampleResult, { verdicts }: Accuracy) {
  return rows.filter(
    ({ row, themeId, themeIds, settled }) =>
      themeIds.includes(themeId) &&
      settled !== "confirmed" &&
      verdicts.some((verdict) => verdict.row === row && verdict.themeId === themeId && !verdict.belongs),
  );
}

function Sample({ check, analysis, digest, query, editor, queue, close }: BodyProps & { check: Check }) {
  const { accuracy, source } = analysis;
  const sample = useQuery({
    queryKey: ["feedbacklens", digest, "accuracy_sample"],
    queryFn: async () => sampleResult.parse(await query("accuracy_sample", {})),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const shared = { editor, scale: source.ratingColumn?.scale };
  return (
    <Loaded what="the sample" query={sample}>
      {(data) => {
        if (data.rows.length === 0) return <p>No row of the period is in a problem theme.</p>;
        if (check === "accuracy" || !accuracy)
          return <AccuracyCheck {...shared} rows={data.rows} onSaved={() => openCheck("result")} />;
        const misfits = misfitsOf(data, accuracy);
        if (check === "misfits")
          return (
            <RowQueue {...shared} ref={queue} name="misfits" rows={misfits} onSaved={() => openCheck(null)} />
          );
        const next =
          misfits.length > 0
            ? {
                label: `Fix ${formatCount(misfits.length, "row")} that did not fit`,
                run: () => openCheck("misfits"),
              }
            : { label: "Done", run: close };
        return (
          <Deck progress="Saved" done={1} keys={[{ key: "Enter", look: "primary", ...next }]}>
            <LastCard title={`${accuracy.agreed} of ${accuracy.checked} fit`}>
              <Agreement accuracy={accuracy} />
            </LastCard>
          </Deck>
        );
      }}
    </Loaded>
  );
}

function Doubtful({ analysis, digest, query, editor, queue, close }: BodyProps) {
  // A batch is read once. The next starts behind the rows that were skipped.
  const [batch, setBatch] = useState({ number: 0, offset: 0, digest });
  const doubtful = useQuery({
    queryKey: ["feedbacklens", "doubtful_rows", batch],
    queryFn: async () =>
      doubtfulResult.parse(await query("doubtful_rows", { offset: batch.offset, limit: BATCH })),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  return (
    <Loaded what="the rows" query={doubtful}>
      {({ rows, total }) =>
        rows.length === 0 ? (
          <div className="flex items-center justify-between gap-4">
            <p>No doubtful rows are left{total > 0 && ", but for those that you skipped"}.</p>
            <Button autoFocus onClick={close}>
              Done
            </Button>
          </div>
        ) : (
          <>
            <RowQueue
              key={batch.number}
              ref={queue}
              name="doubtful"
              editor={editor}
              rows={rows}
              scale={analysis.source.ratingColumn?.scale}
              onSaved={(skipped) =>
                setBatch({ number: batch.number + 1, offset: batch.offset + skipped, digest })
              }
            />
            <p className="mt-3 text-ink-faint text-xs">
              {formatNumber(total - batch.offset)} in the queue. Stop whenever you like: closing saves your
              decisions.
            </p>
          </>
        )
      }
    </Loaded>
  );
}
