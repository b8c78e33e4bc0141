import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ComponentType } from "react";
import { postJson, request, runPath } from "@/components/api/client";
import { ErrorBoundary } from "@/components/ui/error-boundary";
import { Markdown } from "@/components/ui/markdown";
import type { PluginViewProps } from "@/components/ui/plugin-view";
import { Loaded } from "@/components/ui/states";
import type { RunDetail } from "@/server/workbench/api";
import type { QuestionInfo, QuestionList } from "@/server/workbench/shapes/questions";

export interface AnswerProps {
  /** The one that was asked about. */
  run: RunDetail;
  question: QuestionInfo;
  view: QuestionList["view"];
}

async function load({ run, question, view }: AnswerProps) {
  if (!view) return null;
  const read = async (path: string) =>
    [path, await (await request(runPath(question.id, "documents", ...path.split("/")))).text()] as const;
  const [module, texts] = await Promise.all([
    import(`@/plugins/${run.plugin}/questions/${view.id}.view.tsx`),
    Promise.all(view.documents.map(read)),
  ]);
  const View: ComponentType<Pick<PluginViewProps, "digest" | "documents" | "query">> = module.default;
  return { View, documents: Object.fromEntries(texts) };
}

/** The plugin's view of an answer, or else its Markdown. The view's queries go to the run that was asked about. */
export function Answer(props: AnswerProps) {
  const { run, question } = props;
  const { digest } = question;
  const loaded = useQuery({
    queryKey: ["answer", question.id, digest],
    queryFn: () => load(props),
    staleTime: Number.POSITIVE_INFINITY,
    placeholderData: keepPreviousData,
  });
  const markdown = <Markdown text={question.answer ?? ""} />;
  return (
    <Loaded what="the answer" query={loaded}>
      {(shown) =>
        shown ? (
          <ErrorBoundary key={digest} fallback={markdown}>
            <shown.View
              digest={digest}
              documents={shown.documents}
              query={(name, args) => postJson(runPath(run.id, "queries", name), args)}
            />
          </ErrorBoundary>
        ) : (
          markdown
        )
      }
    </Loaded>
  );
}
