import { type Failure, INTERRUPTED, type RunEvent } from "../../../runtime/events";
import type { Cause } from "../../shapes/inspection";
import { brief, endOf, quoted, times } from "./wording";

const SHARE_OF_TIME = 1 / 4;

/** The tool, or else the step of the plan, whose error the run ended with. */
export function failedWork(events: RunEvent[], failure: Failure): Cause | undefined {
  const isTheRuns = ({ code, message }: Failure) =>
    code === failure.code && failure.message.startsWith(message);
  const calls = events.filter((event) => event.type === "tool.failed");
  const steps = events.filter((event) => event.type === "step.failed");
  const tool = calls.findLast(({ data }) => isTheRuns(data.error))?.data.tool;
  const step = steps.findLast(({ data }) => isTheRuns(data.error))?.data.step;

  const lastSuccess = events.findLast(({ type, data }) => type === "tool.finished" && data.tool === tool);
  const failures: (typeof calls | typeof steps)[number][] = tool
    ? calls.filter(({ seq, data }) => data.tool === tool && seq > (lastSuccess?.seq ?? 0))
    : steps.filter(({ data }) => data.step === step);
  const [first] = failures;
  if (!first) return undefined;
  const what = tool ? `The tool ${quoted(tool)}` : `The step ${quoted(step ?? "")}`;
  // The run's own error gives the reason, unless it all began with another.
  const began = isTheRuns(first.data.error) ? "." : `, at first with: ${brief(first.data.error.message)}`;
  const until = failures.length > 1 ? ` ${times(failures.length)}, until ${endOf(failure)}` : "";
  return { statement: `${what} failed${until}${began}`, seq: first.seq };
}

/** What the run was in the middle of when its time ran out, or each time that its worker died. */
export function openWork(events: RunEvent[], failure: Failure): Cause | undefined {
  const open = new Map<string, { what: string; firstSeq: number; last: RunEvent }>();
  const begin = (id: string, what: string, last: RunEvent) =>
    open.set(id, { what, firstSeq: open.get(id)?.firstSeq ?? last.seq, last });
  for (const event of events) {
    const { type, data } = event;
    if (type === "tool.started") begin(`call ${data.key}`, `the call to ${quoted(data.tool)}`, event);
    if (type === "model.started") begin("turn", "a request to the model", event);
    if (type === "agent.started") begin("turn", "the agent's turn", event);
    if (type === "agent.finished" || type === "agent.failed") open.delete("turn");
    if (type === "check.started") begin("check", "the check of the documents", event);
    if (type === "tool.finished" || type === "tool.failed") open.delete(`call ${data.key}`);
    if (type === "model.finished" || (type === "model.failed" && data.error.code !== INTERRUPTED))
      open.delete("turn");
    if (type === "check.finished") open.delete("check");
  }
  const [work] = open.values();
  const ending = events.at(-1);
  if (!work || !ending) return undefined;
  if (failure.code === "worker_crashed")
    return { statement: `The worker kept dying during ${work.what}.`, seq: work.firstSeq };
  const seconds = (Date.parse(ending.at) - Date.parse(work.last.at)) / 1000;
  // Work that had only just begun is not where the time went.
  const since = events.findLast(({ type }) => type === "run.claimed") ?? events[0] ?? ending;
  if (seconds < (SHARE_OF_TIME * (Date.parse(ending.at) - Date.parse(since.at))) / 1000) return undefined;
  const took = seconds.toLocaleString("en", { maximumFractionDigits: 1 });
  return { statement: `The time ran out ${took} s into ${work.what}.`, seq: work.last.seq };
}
