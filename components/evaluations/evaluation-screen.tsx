"use client";
import { useMutation, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import Link from "next/link";
import { getJson, post } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { ScrollRegion } from "@/components/ui/scroll-region";
import { Loaded } from "@/components/ui/states";
import { Status } from "@/components/ui/status";
import { describeComparison, type Evaluation, type Variant } from "@/server/workbench/shapes/evaluations";

const TABLE =
  "w-full text-left [&_:is(td,th)]:px-4 [&_:is(td,th)]:py-2 [&_tbody_tr]:border-t [&_th]:font-medium";
const VERDICT_COLOUR = { better: "text-success", worse: "text-danger", unclear: "text-ink-soft" };

export function EvaluationScreen({ id }: { id: string }) {
  const path = `/api/evaluations/${encodeURIComponent(id)}`;
  const query = useQuery({
    queryKey: ["evaluations", id],
    queryFn: () => getJson<Evaluation>(path),
    refetchInterval: ({ state: { data } }) => data !== undefined && data.ended < data.runs && 1000,
  });
  const cancel = useMutation({ mutationFn: () => post(`${path}/cancel`), onSuccess: () => query.refetch() });
  return (
    <div className="mx-auto max-w-5xl space-y-4">
      <Loaded what="the evaluation" query={query}>
        {(evaluation) => {
          const { name, runs, ended, request, notes, comparisons } = evaluation;
          return (
            <>
              <div className="flex items-start justify-between gap-4">
                <div className="min-w-0">
                  <h1 className="truncate font-semibold text-xl tracking-tight">{name}</h1>
                  <p role="status" className="text-ink-soft">
                    {formatCount(request.cases.length, "case")}, {formatCount(request.repeats, "repeat")}.{" "}
                    {ended < runs ? `${ended} of ${runs} runs have ended.` : `All ${runs} runs have ended.`}
                  </p>
                </div>
                {ended < runs && (
                  <Button disabled={cancel.isPending} onClick={() => cancel.mutate()}>
                    Cancel
                  </Button>
                )}
              </div>
              {cancel.error && <Notice tone="danger">{cancel.error.message}</Notice>}
              {notes.map((note) => (
                <Notice key={note} tone="warning">
                  {note}
                </Notice>
              ))}
              {comparisons.length > 0 && <Comparisons {...evaluation} />}
              <Trials {...evaluation} />
            </>
          );
        }}
      </Loaded>
    </div>
  );
}

function Head({ first, last, variants }: { first: string; last?: string; variants: Variant[] }) {
  const [one, other] = variants.map(({ name }) => name);
  return (
    <thead className="bg-subtle text-ink-faint text-xs">
      <tr>
        <th scope="col">{first}</th>
        <th scope="col">{one}</th>
        <th scope="col">{other}</th>
        {last && <th scope="col">{last}</th>}
      </tr>
    </thead>
  );
}

function Comparisons({ comparisons, request }: Evaluation) {
  return (
    <div>
      <ScrollRegion label="Comparison" className="card">
        <table className={clsx(TABLE, "whitespace-nowrap tabular-nums")}>
          <Head first="Measure" variants={request.variants} last="Difference" />
          <tbody>
            {comparisons.map((comparison) => {
              const { title, sides, judgement } = describeComparison(comparison);
              return (
                <tr key={title}>
                  <th scope="row">{title}</th>
                  <td>{sides[0]}</td>
                  <td>{sides[1]}</td>
                  <td className={VERDICT_COLOUR[comparison.verdict]}>{judgement}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </ScrollRegion>
      <p className="mt-2 text-ink-faint text-xs">
        Mean ± standard deviation between repeats (least to most). A run that failed scores 0.
      </p>
    </div>
  );
}

function settingsOf({ planner, model, skill, prompts }: Variant): string {
  const given = [planner, model?.name, skill, ...Object.values(prompts ?? {}).map((text) => `“${text}”`)];
  return given.filter(Boolean).join(" · ") || "The defaults";
}

function Trials({ request, trials }: Evaluation) {
  return (
    <ScrollRegion label="Runs" className="card">
      <table className={clsx(TABLE, "min-w-lg table-fixed")}>
        <Head first="Case" variants={request.variants} />
        <tbody>
          <tr className="text-ink-soft text-xs *:align-top">
            <th scope="row">Settings</th>
            <td className="wrap-break-word">{settingsOf(request.variants[0])}</td>
            <td className="wrap-break-word">{settingsOf(request.variants[1])}</td>
          </tr>
          {[...request.cases.entries()].map(([index, { name }]) => (
            <tr key={index}>
              <th scope="row" className="truncate">
                {name}
              </th>
              {[0, 1].map((variant) => (
                <td key={variant}>
                  <div className="flex flex-wrap">
                    {trials
                      .filter((trial) => trial.case === index && trial.variant === variant)
                      .map(({ runId, status, error }) => (
                        <Link
                          key={runId}
                          href={`/runs/${runId}`}
                          prefetch={false}
                          title={error?.message}
                          className="grid size-7 place-items-center rounded-md hover:bg-subtle"
                        >
                          <Status status={status} as="icon" />
                        </Link>
                      ))}
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollRegion>
  );
}
