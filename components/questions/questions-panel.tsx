import { IfMay } from "@/components/projects/current-project";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/states";
import type { RunDetail } from "@/server/workbench/api";
import { QuestionCard } from "./question-card";
import { QuestionForm } from "./question-form";
import { useQuestions } from "./use-questions";

/** For a run that has succeeded, and whose plugin takes questions. */
export function QuestionsPanel({ run }: { run: RunDetail }) {
  const list = useQuestions(run.id);
  return (
    <Loaded what="the questions" query={list}>
      {({ pages }) => {
        const { models = [], view = null } = pages[0] ?? {};
        const hosts = [...new Set(models.map(({ hostname }) => hostname))].join(" and ");
        const questions = pages.flatMap((page) => page.questions);
        return (
          <div className="space-y-4">
            <IfMay
              permission="contribute"
              otherwise={
                questions.length === 0 && <p className="text-ink-soft">Nobody has asked a question yet.</p>
              }
            >
              <QuestionForm run={run} hosts={hosts} showExamples={questions.length === 0} />
            </IfMay>
            {questions.map((question) => (
              <QuestionCard key={question.id} {...{ run, question, view }} hosts={hosts} />
            ))}
            {list.hasNextPage && (
              <Button disabled={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
                Show earlier questions
              </Button>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
