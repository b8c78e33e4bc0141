import { MessageCircleQuestion } from "lucide-react";
import { useState } from "react";
import { IfMay } from "@/components/projects/current-project";
import { Button } from "@/components/ui/button";
import { firstClick, WaitCard, type WaitProps } from "./wait-card";

export function Question({ wait: { question, choices, seq }, control }: WaitProps<"answer">) {
  const [typed, setTyped] = useState("");
  const answer = (text: string) => control.mutate({ answer: { text, seq } });
  return (
    <WaitCard icon={MessageCircleQuestion} title="The model has a question" control={control}>
      <p className="whitespace-pre-wrap text-base">{question}</p>
      <IfMay permission="contribute">
        <div className="flex flex-wrap gap-2 empty:hidden">
          {[...new Set(choices)].map((choice) => (
            <button
              key={choice}
              type="button"
              className="control max-w-full text-left font-medium shadow-xs hover:bg-subtle disabled:opacity-50"
              onClick={firstClick(() => answer(choice))}
            >
              {choice}
            </button>
          ))}
        </div>
        <div className="flex flex-wrap items-end gap-2">
          <textarea
            aria-label="Your answer"
            placeholder={choices.length > 0 ? "Or answer in your own words" : "Your answer"}
            rows={2}
            maxLength={10_000}
            className="control min-w-0 flex-1 basis-64"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Button variant="primary" disabled={!typed.trim()} onClick={() => answer(typed)}>
            Send answer
          </Button>
        </div>
      </IfMay>
    </WaitCard>
  );
}
