import { setTimeout as sleep } from "node:timers/promises";
import type { ActiveRun } from "../active-run";
import type { PlannedCall } from "../contract";
import { RunFailure } from "../failure";
import { enforceLimits, left } from "../limits";
import { toPayload } from "../payloads";
import { toToolCalls } from "../planned-calls";
import { agentRequest } from "../tools/agent-request";
import { nextMessage } from "./message";
import { AgentError, type TurnOutcome } from "./ports";
import { editIn, shortened, Witness } from "./witness";
import { inWorkplace } from "./workplace";

const TRIES = 3;
const FIRST_BACKOFF_MS = 1000;

/** One attempt at an outside agent's next turn. */
export async function takeAgentTurn(run: ActiveRun): Promise<void> {
  const { journal, blobs, signal } = run;
  const { brief, agent } = journal.state;
  const { assignment } = brief;
  if (!assignment) throw new Error("The agent planner needs an assignment.");
  enforceLimits(journal.state, "maxIterations");
  await journal.commit();

  const turn = (agent.last?.turn ?? 0) + 1;
  const outcome = await inWorkplace(run, assignment, signal, async (workplace) => {
    const { keptSession } = workplace;
    // A session that has just failed may be what is broken.
    const session = agent.failures === 0 && agent.last?.session === keptSession ? keptSession : null;
    const resumes = session !== null;
    const message = await nextMessage(journal.state, blobs, resumes);
    const data = { turn, message: await toPayload(message, blobs), resumes };
    await journal.record({ type: "agent.started", data }, signal);

    const witness = new Witness(run, assignment, workplace);
    const { report, spend, decide } = witness;
    const { runId } = journal;
    return workplace
      .takeTurn({
        runId,
        model: brief.model,
        message,
        session,
        signal: witness.signal,
        report,
        spend,
        decide,
      })
      .catch((error: unknown) => (error instanceof AgentError ? error : Promise.reject(error)))
      .finally(() => witness.close());
  });
  await (outcome instanceof AgentError ? fail(run, turn, outcome) : finish(run, turn, outcome));
}

async function finish(
  { journal, blobs, plugin }: ActiveRun,
  turn: number,
  outcome: TurnOutcome,
): Promise<void> {
  const request = outcome.kind === "asks" ? outcome.request : null;
  const message = outcome.kind === "finished" ? outcome.message : "";
  const planned: PlannedCall[] = request
    ? [{ tool: agentRequest.name, arguments: { action: request.action, detail: shortened(request.detail) } }]
    : (plugin.coding?.handIn(message) ?? []);
  const calls = await toToolCalls(planned, `agent_${turn}_`, blobs);
  const { session } = outcome;
  const data = {
    turn,
    message: await toPayload(message, blobs),
    session,
    asks: request?.action ?? null,
    edit: request ? editIn(request) : undefined,
    calls,
  };
  journal.add({ type: "agent.finished", data });
}

async function fail({ journal, signal }: ActiveRun, turn: number, { code, message, passing }: AgentError) {
  const { failures } = journal.state.agent;
  const error = { code, message: shortened(message) };
  const again = passing && failures + 1 < TRIES && left(journal.state).maxRetries > 0;
  const retryInMs = again ? FIRST_BACKOFF_MS * 4 ** failures : null;
  journal.add({ type: "agent.failed", data: { turn, error, retryInMs } });
  if (retryInMs === null) throw new RunFailure(error);
  await journal.commit();
  await sleep(retryInMs, undefined, { signal });
}
