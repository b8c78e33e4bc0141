import type { Check, Forge, PullRequest } from "../../../integrations/forge/forge";
import type { PublicationInfo } from "../../shapes/delivery";
import type { Changes } from "./lease";
import { type Attempt, isOpen } from "./publish";

const FIRST_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 15 * 60_000;
/** About a day. A check that has not ended by then, on a merged pull request, never will. */
const MOST_LOOKS_AFTER_MERGE = 100;
const MOST_CHECKS_KEPT = 100;
const WORST_FIRST = ["failing", "pending", "passing"] as const;

/** Reads the pull request and its checks. The longer nothing changes, the later the next look. */
export async function follow(forge: Forge, number: number, attempt: Attempt): Promise<Changes> {
  const { lease, earlier, signal } = attempt;
  const { row } = lease;
  const pull = await forge.pullRequest(number, signal);
  // The checks of an earlier change say nothing of this one.
  const lacksChange = earlier.some(({ commit }) => commit === pull.head);
  const found = lacksChange
    ? []
    : await forge.checks(pull.head, signal).catch(async (error: unknown) => {
        // A merge is shown even to a token that may not read checks, but what they last said may be stale.
        if (pull.state !== row.pullState)
          await lease.write({ pullState: pull.state, ci: "none", checks: [] });
        throw error;
      });
  const { ci, checks } = summarise(found);
  const attempts = ci === row.ci && pull.state === row.pullState ? row.attempts + 1 : 0;
  const mayChange =
    isOpen(pull) || (pull.state === "merged" && ci === "pending" && attempts < MOST_LOOKS_AFTER_MERGE);
  return {
    pullState: pull.state,
    pullUrl: pull.url,
    ci,
    checks,
    checkedAt: new Date(),
    error: pull.head === row.commit ? null : otherHead(pull, lacksChange),
    attempts,
    nextAt: mayChange ? nextLook(attempts) : null,
  };
}

export function nextLook(looks: number): Date {
  return new Date(Date.now() + Math.min(FIRST_WAIT_MS * 1.5 ** looks, LONGEST_WAIT_MS));
}

/** A check that was skipped counts for nothing, so it takes at least one that ran to pass. */
function summarise(found: Check[]): Pick<PublicationInfo, "ci" | "checks"> {
  const checks = WORST_FIRST.flatMap((state) =>
    found.filter((check) => check.state === state).map(({ name, url }) => ({ name, state, url })),
  );
  return { ci: checks[0]?.state ?? "none", checks: checks.slice(0, MOST_CHECKS_KEPT) };
}

function otherHead({ head }: PullRequest, lacksChange: boolean): string {
  return lacksChange
    ? "The pull request does not show this change: its head is an earlier one."
    : `Someone else has pushed: the pull request's head is ${head.slice(0, 7)}, not the approved commit. The checks are that commit's.`;
}
