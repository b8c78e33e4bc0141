import { useState } from "react";
import { z } from "zod";

/** Answers that are not saved yet, by card. They last as long as the tab, so a reload loses none. */
export function useAnswers<Answer>(name: string, schema: z.ZodType<Answer>) {
  const [key] = useState(() => `feedbacklens:${name}:${location.pathname}`);
  const [answers, setAnswers] = useState<Record<string, Answer>>(() => {
    try {
      return z.record(z.string(), schema).parse(JSON.parse(sessionStorage.getItem(key) ?? "{}"));
    } catch {
      return {};
    }
  });
  function store(next: Record<string, Answer>) {
    try {
      sessionStorage.setItem(key, JSON.stringify(next));
    } catch {
      // A browser may refuse storage. The answers then last until the dialog closes.
    }
  }
  return {
    answers,
    answer(card: string, value: Answer) {
      store({ ...answers, [card]: value });
      setAnswers({ ...answers, [card]: value });
    },
    /** Keeps only these. It also works once the dialog has closed. */
    keep(rest: Record<string, Answer>) {
      store(rest);
      setAnswers(rest);
    },
  };
}
