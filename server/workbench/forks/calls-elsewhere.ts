// Runs that are related by forks can each make the same call, so whoever approves one is told of the others.
import { actionTaken } from "../../runtime/fold/external-calls";
import { pendingCall, type RunState } from "../../runtime/state";
import type { Store } from "../../store";
import type { Actor } from "../access";
import type { RunDetail } from "../api";
import { nullIfRefused } from "../refusal";
import type { Runs } from "../runs";
import type { ApprovalWait, CallElsewhere } from "../shapes/forks";

const MOST_TOLD = 5;

/** The run's detail. A wait for approval says how that tool's calls stand now in the run's family. */
export async function detailInFamily(
  { store, runs }: { store: Store; runs: Runs },
  actor: Actor,
  runId: string,
): Promise<RunDetail> {
  const run = await runs.detail(actor, runId);
  if (run.wait?.for !== "approval") return run;
  const own = pendingCall(await runs.revision(run), run.wait.key);
  const calls: CallElsewhere[] = [];
  for (const { id, afterSeq } of await relativesOf(store, runId)) {
    // It may have been deleted since its row was read.
    const state = await runs.state(actor, id).catch(nullIfRefused);
    for (const { tool, action, seq, outcome } of state ? callsOf(state, afterSeq) : [])
      if (tool === own?.tool)
        calls.push({ runId: id, seq, outcome, sameArguments: action === actionTaken(own) });
  }
  // What may have happened comes before what may yet, and the very same call before others.
  calls.sort(
    (a, b) =>
      Number(a.outcome === "pending") - Number(b.outcome === "pending") ||
      Number(b.sameArguments) - Number(a.sameArguments) ||
      Number(b.outcome === "made") - Number(a.outcome === "made"),
  );
  const wait: ApprovalWait = {
    ...run.wait,
    ...(calls.length > 0 && { elsewhere: calls.slice(0, MOST_TOLD) }),
  };
  return { ...run, wait };
}

function callsOf({ externalCalls, pendingCalls, status, seq }: RunState, afterSeq: number) {
  const begun = new Map([...externalCalls].filter(([, call]) => call.seq > afterSeq));
  const toMake = status === "cancelled" ? [] : pendingCalls.filter(({ key }) => !begun.has(key));
  return [
    ...begun.values(),
    ...toMake.map((call) => ({
      tool: call.tool,
      action: actionTaken(call),
      seq,
      outcome: "pending" as const,
    })),
  ];
}

/**
 * Every run that forks connect to this one. Its events up to `afterSeq` are also in this run's journal, or are
 * a copy of another relative's, so each call is told once.
 */
function relativesOf({ prisma }: Store, runId: string) {
  return prisma.$queryRaw<{ id: string; afterSeq: number }[]>`
    WITH RECURSIVE family AS (
      SELECT id, "forkOfId", "forkedAtSeq", id AS "reachedFrom", NULL::int AS shared FROM runlens."Run" WHERE id = ${runId}
      UNION ALL
      SELECT other.id, other."forkOfId", other."forkedAtSeq", family.id,
        least(family.shared, CASE WHEN other.id = family."forkOfId" THEN family."forkedAtSeq" ELSE other."forkedAtSeq" END)
      FROM family JOIN runlens."Run" other
        ON (other.id = family."forkOfId" OR other."forkOfId" = family.id) AND other.id <> family."reachedFrom"
    )
    SELECT id, greatest(shared, CASE WHEN "forkOfId" IS NOT NULL THEN "forkedAtSeq" END) AS "afterSeq"
    FROM family WHERE id <> ${runId} ORDER BY id`;
}
