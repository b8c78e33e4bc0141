import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { CircleCheck, CirclePause, CircleSlash, Clock, LoaderCircle } from "lucide-react";
import { useEffect, useRef } from "react";
import { getJson, runPath } from "@/components/api/client";
import { useMay, useProjects } from "@/components/projects/current-project";
import { WaitPanel } from "@/components/runs/wait-panel";
import { TONES } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import type { RunDetail } from "@/server/workbench/api";
import type { RequirementDetail } from "@/server/workbench/shapes/delivery";
import type { PartProps } from "./dialogs";
import { OrderButton } from "./order-button";
import { PullRequestLink } from "./publication";
import { requirementPath } from "./use-requirement";
import { causeOf, isOnPeople, TASK_ORDERS, whom } from "./words";

const ASKING_MS = 1000;

function headlineOf(requirement: RequirementDetail, userId: string) {
  const { waitsFor, isDropped, tasks } = requirement;
  if (!waitsFor)
    return isDropped
      ? ({ title: "Dropped", tone: "neutral", Icon: CircleSlash } as const)
      : ({ title: "Done", tone: "success", Icon: CircleCheck } as const);
  const worker = waitsFor.from === "employee" && tasks.at(-1)?.employee.name;
  const title = `Waits for ${worker || whom(waitsFor, requirement, userId)}`;
  if (isOnPeople(waitsFor)) return { title, tone: "warning", Icon: CirclePause } as const;
  return { title, tone: "info", Icon: waitsFor.from === "forge" ? Clock : LoaderCircle } as const;
}

/** What the requirement waits for and from whom, with the one thing to do about it. */
export function NextStep({ requirement, open }: PartProps) {
  const { waitsFor, closed } = requirement;
  const { title, tone, Icon } = headlineOf(requirement, useProjects().userId);
  const cause = causeOf(requirement);
  const panel = useRef<HTMLElement>(null);
  const hasActed = useRef(false);
  // A button goes once it has had its effect, and would take the keyboard's place on the page with it.
  useEffect(() => {
    if (hasActed.current && document.activeElement === document.body) {
      hasActed.current = false;
      panel.current?.focus({ preventScroll: true });
    }
  });
  return (
    <section
      ref={panel}
      tabIndex={-1}
      aria-label="Next step"
      className="space-y-3 outline-none"
      onClickCapture={() => {
        hasActed.current = true;
      }}
    >
      <div className={clsx("flex flex-wrap items-center gap-x-2 gap-y-3 rounded-lg p-4", TONES[tone].tint)}>
        <div role="status" className="mr-2 flex min-w-0 flex-1 basis-72 gap-2.5">
          <Icon
            aria-hidden
            className={clsx(
              "mt-0.5 size-4.5 shrink-0",
              TONES[tone].text,
              Icon === LoaderCircle && "motion-safe:animate-spin",
            )}
          />
          <div className="min-w-0">
            <h2 className="font-semibold text-base">{title}</h2>
            <p className="whitespace-pre-wrap">
              {waitsFor ? waitsFor.message : closed && <Closing {...closed} />}
            </p>
            {cause && <p className="mt-1 line-clamp-6 whitespace-pre-wrap text-ink-soft">{cause}</p>}
          </div>
        </div>
        <Actions requirement={requirement} open={open} />
      </div>
      {waitsFor?.for === "answer" && waitsFor.runId && <Asking runId={waitsFor.runId} />}
    </section>
  );
}

function Closing({ at, by, reason }: NonNullable<RequirementDetail["closed"]>) {
  return (
    <>
      {by ? (
        <>
          By <bdi>{by.name}</bdi>
        </>
      ) : (
        "Its pull request was merged, with CI passing"
      )}
      , <Time at={at} />
      {reason ? (
        <>
          : <bdi>{reason}</bdi>
        </>
      ) : (
        "."
      )}
    </>
  );
}

function Actions({ requirement, open }: PartProps) {
  const { id, waitsFor, actions, tasks, gates, publication } = requirement;
  const [mayChange, mayDecide] = [useMay("contribute"), useMay("decide")];
  const offered = mayChange ? actions : [];
  const type = offered.includes("start_design") ? "design" : offered.includes("start_change") && "change";
  const runHref = waitsFor?.runId && `/runs/${waitsFor.runId}`;
  if (!waitsFor && !requirement.isDropped && mayChange && publication?.state === "failed")
    return <OrderButton path={requirementPath(id, "/publication/retry")}>Try publishing again</OrderButton>;
  if (!waitsFor)
    return (
      offered.includes("reopen") && <OrderButton path={requirementPath(id, "/reopen")}>Reopen</OrderButton>
    );

  const last = tasks.at(-1);
  if (last && offered.includes("resume") && waitsFor.for === "start")
    return (
      <>
        {last.error?.limit || last.status === "timed_out" ? (
          <ButtonLink variant="primary" href={`/runs/${last.runId}`}>
            Raise its limit
          </ButtonLink>
        ) : (
          <OrderButton variant="primary" path={runPath(last.runId, "resume")}>
            Try again
          </OrderButton>
        )}
        {type && (
          <Button aria-haspopup="dialog" onClick={() => open(type)}>
            Start afresh
          </Button>
        )}
      </>
    );

  switch (waitsFor.for) {
    case "start":
    case "fix":
      return (
        type && (
          <Button variant="primary" aria-haspopup="dialog" onClick={() => open(type)}>
            {gates.change ? "Ask for a further change" : TASK_ORDERS[type]}
          </Button>
        )
      );
    case "task":
    case "answer":
      return runHref && <ButtonLink href={runHref}>Watch the run</ButtonLink>;
    case "review":
      return (
        runHref && (
          <ButtonLink variant={mayDecide ? "primary" : "secondary"} href={runHref}>
            {mayDecide ? "Review" : "Read"} the {gates.design ? "change" : "design"}
          </ButtonLink>
        )
      );
    case "ci":
    case "merge":
      return publication?.pullRequest && <PullRequestLink {...publication.pullRequest} />;
    case "finish":
      return (
        mayDecide && (
          <Button variant="primary" aria-haspopup="dialog" onClick={() => open("finish")}>
            Mark as done
          </Button>
        )
      );
    case "publication":
      return (
        mayChange &&
        publication?.state === "failed" && (
          <OrderButton variant="primary" path={requirementPath(id, "/publication/retry")}>
            Try again
          </OrderButton>
        )
      );
  }
}

/** One request may follow another too quickly for the requirement to show a change. */
function Asking({ runId }: { runId: string }) {
  const { data } = useQuery({
    queryKey: ["run", runId, "asking"],
    queryFn: () => getJson<RunDetail>(runPath(runId)),
    refetchInterval: ASKING_MS,
    gcTime: 0,
  });
  return data && <WaitPanel run={data} />;
}
