// The worker's end of a turn that a runner takes. server/agents/runner/ is the other end.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { logFault } from "../../log";
import { AgentError, type AgentTurn, type TurnOutcome } from "../../runtime/agents/ports";
import type { RunnerRelay } from "../../store/runner-relay";
import { asStoreError } from "../../store/store-error";
import {
  BEAT_MS,
  CONNECTED_MS,
  type Ending,
  entriesSchema,
  type Offer,
  type RunnerStatus,
  runnerStatusSchema,
  SILENCE_MS,
} from "../runner/protocol";
import type { AgentRuntime, Clone, RuntimeStatus } from "./agent-runtime";
import { Inbox } from "./remote-inbox";

const POLL_MS = 100;
const WAITS = {
  /** For a runner that could take the turn to connect. One that is only busy is waited for. */
  connectMs: 60_000,
  silenceMs: SILENCE_MS,
  /** For its last spending and work, once it is to stop. */
  stopMs: 3000,
};

export function remoteRuntime(relay: RunnerRelay, runners: string[], waits = WAITS): Required<AgentRuntime> {
  async function connected() {
    const heard =
      runners.length > 0 ? await relay.heardWithin(CONNECTED_MS, runners).catch(asStoreError) : [];
    return heard.flatMap(({ name, status }) => {
      // Another version of RunLens may have stored it.
      const { data } = runnerStatusSchema.safeParse(JSON.parse(status));
      return data ? { ...data, name } : [];
    });
  }

  /** Resolves with the name of the runner that took it. */
  async function untilTaken(id: string, turn: AgentTurn, clone: Clone): Promise<string> {
    for (let [waited, alone] = [0, 0]; alone < waits.connectMs; waited += BEAT_MS) {
      turn.signal.throwIfAborted();
      const able = (await connected())
        .filter((runner) => canTake(runner, turn, clone))
        .map(({ name }) => name);
      const { runner } = (await relay.openTo(id, able).catch(asStoreError)) ?? withdrawn();
      if (runner) return runner;
      if (waited === 10 * BEAT_MS) {
        const title =
          able.length > 0
            ? "Waiting for a runner to be free"
            : `Waiting up to ${waits.connectMs / 1000} s for a runner to connect`;
        turn.report({ kind: "warning", title, detail: "", failed: false });
      }
      alone = able.length > 0 ? 0 : alone + BEAT_MS;
      await sleep(BEAT_MS);
    }
    const model = turn.model ? ` with the model ${turn.model.name} at ${turn.model.hostname}` : "";
    throw new AgentError(
      "no_runner",
      `No runner that can do this task${model} was connected for ${waits.connectMs / 1000} s. Start \`runlens runner\`, and resume the run.`,
    );
  }

  /** Time is counted in polls, so that a stall of this process or the database is not held against the runner. */
  async function untilEnded(id: string, runner: string, inbox: Inbox, signal: AbortSignal): Promise<Ending> {
    let [silent, stopping] = [0, 0];
    while (stopping < waits.stopMs && silent < waits.silenceMs) {
      const { post } = (await relay.unanswered(id).catch(asStoreError)) ?? withdrawn();
      if (post !== null) {
        const verdicts = await inbox.take(entriesSchema.parse(JSON.parse(post)));
        if (inbox.ending) return inbox.ending;
        await relay.answer(id, JSON.stringify({ verdicts, stop: signal.aborted })).catch(asStoreError);
      }
      silent = post === null ? silent + POLL_MS : 0;
      if (signal.aborted) stopping += POLL_MS;
      await sleep(POLL_MS);
    }
    throw new AgentError(
      "runner_lost",
      `The runner "${runner}" was silent for ${waits.silenceMs / 1000} s. See that it is up, and reaches the server.`,
      true,
    );
  }

  async function handOver(id: string, turn: AgentTurn, clone: Clone): Promise<TurnOutcome> {
    const { runId, message, signal } = turn;
    const { commit, capabilities } = clone;
    const [bundle, patch] = [await clone.bundle(), await clone.diff()];
    const offer: Offer = {
      id,
      runId,
      commit,
      capabilities,
      message,
      bundleBytes: bundle.length,
      patchBytes: patch.length,
    };
    await relay.offer(id, runId, JSON.stringify(offer), [bundle, patch]).catch(asStoreError);
    const runner = await untilTaken(id, turn, clone);
    turn.report({
      kind: "message",
      title: `The runner "${runner}" took the turn`,
      detail: "",
      failed: false,
    });

    const inbox = new Inbox(runner, turn, clone, patch);
    const ending = await untilEnded(id, runner, inbox, signal).finally(() => inbox.close());
    if (ending.kind !== "failed") return { ...ending, session: null };
    throw new AgentError(ending.code, `On the runner "${runner}": ${ending.message}`, ending.passing);
  }

  return {
    id: "remote",
    title: "Remote runner",

    async status(): Promise<RuntimeStatus> {
      const all = await connected();
      const runner = all.find(({ available }) => available) ?? all[0];
      const always = { canResume: false, risk: "high" } as const;
      if (runner) {
        const { name, title, reason, ...its } = runner;
        return { ...its, ...always, reason: `The runner "${name}" runs ${title}. ${reason}` };
      }
      const reason =
        runners.length > 0
          ? `No runner is connected. Start \`runlens runner\` on ${runners.join(" or ")}.`
          : "No runner is configured. Name one under `runners` in the configuration file.";
      return {
        ...always,
        available: false,
        reason,
        capabilities: [],
        insistsOn: [],
        canRunReadOnly: true,
        canCancel: true,
        model: null,
      };
    },

    async takeTurn(turn, clone) {
      const id = randomUUID();
      try {
        return await handOver(id, turn, clone).finally(() => turn.signal.throwIfAborted());
      } finally {
        await relay.withdraw(id).catch((error: unknown) => logFault("ending a runner's turn", error));
      }
    },
  };
}

/** The run's model is where its people agreed to send the code, and what its cost is counted by. */
function canTake(runner: RunnerStatus, { model }: AgentTurn, { capabilities }: Clone): boolean {
  return (
    runner.available &&
    runner.model?.name === model?.name &&
    runner.model?.hostname === model?.hostname &&
    capabilities.every((each) => runner.capabilities.includes(each)) &&
    runner.insistsOn.every((each) => capabilities.includes(each)) &&
    (runner.canRunReadOnly || capabilities.includes("write_code"))
  );
}

function withdrawn(): never {
  throw new AgentError("runner_lost", "The turn was taken off offer before it ended.", true);
}
