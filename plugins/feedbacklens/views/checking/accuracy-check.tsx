import { useState } from "react";
import { z } from "zod";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { useAttempt } from "@/components/ui/use-attempt";
import type { SampleResult } from "../../queries/shapes";
import type { Editor } from "../editing/editor";
import { Card, Deck, type Key, LastCard } from "./deck";
import { useAnswers } from "./use-answers";

interface Props {
  editor: Editor;
  rows: SampleResult["rows"];
  scale: number | undefined;
  onSaved(): void;
}

export function AccuracyCheck({ editor, rows, scale, onSaved }: Props) {
  const { answers, answer, keep } = useAnswers("accuracy", z.boolean());
  const { attempt, pending, refusal } = useAttempt();
  const cards = rows.map((row) => ({ ...row, id: `${row.row} ${row.themeId}` }));
  const verdicts = cards.flatMap(({ id, row, themeId }) => {
    const belongs = answers[id];
    return belongs === undefined ? [] : { row, themeId, belongs };
  });
  const open = cards.flatMap(({ id }, index) => (id in answers ? [] : index));
  const [wanted, setAt] = useState(open[0] ?? cards.length);
  // Skipped rows come round again: leaving out the hard ones would flatter the figure.
  const at = wanted < cards.length ? wanted : (open[0] ?? cards.length);
  const card = cards[at];
  const onwards = () => setAt(open.find((index) => index > at) ?? cards.length);

  const judge = (key: string, label: string, belongs: boolean, id: string): Key => ({
    key,
    label,
    pressed: answers[id] === belongs,
    run() {
      answer(id, belongs);
      onwards();
    },
  });
  const back: Key = {
    key: "ArrowLeft",
    label: "Back",
    look: "quiet",
    run: at > 0 && !pending ? () => setAt(at - 1) : undefined,
  };
  const save = () =>
    attempt(
      () => editor.save({ type: "record_accuracy", verdicts }, "Accuracy check").then(() => keep({})),
      onSaved,
    );
  const keys: Key[] = card
    ? [
        judge("Y", "Fits", true, card.id),
        judge("N", "Does not fit", false, card.id),
        back,
        { key: "ArrowRight", label: card.id in answers ? "Next" : "Later", look: "quiet", run: onwards },
      ]
    : [{ key: "Enter", label: pending ? "Saving…" : "Save the result", look: "primary", run: save }, back];
  return (
    <Deck
      progress={card ? `${at + 1} of ${cards.length}` : "Done"}
      done={verdicts.length / cards.length}
      keys={keys}
    >
      {card ? (
        <Card row={card} scale={scale} question="Does this row fit the theme?" theme={card.themeName} />
      ) : (
        <LastCard title={`You judged ${formatCount(cards.length, "row")}`}>
          Saving puts the agreement in the report. You can then fix the rows that did not fit.
        </LastCard>
      )}
      {refusal && (
        <Notice tone="danger" title="Not saved">
          {refusal}
        </Notice>
      )}
    </Deck>
  );
}
