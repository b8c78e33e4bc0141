import fc from "fast-check";
import { expect, it } from "vitest";
import { isFinished } from "../../runtime/events";
import { isDelivered, standingOf } from "./standing";

const STATE_AFTER = { approve: "approved", request_changes: "changes_requested", reject: "rejected" };
const pullRequest = (state) => ({ state: "opened", pullRequest: { state } });

/** Each does what the workbench would, if the standing allows it. `pick` chooses among several runs. */
const BY_PEOPLE = {
  start(facts, { actions, design, followed }) {
    const type = design ? "change" : "design";
    if (!actions.includes(`start_${type}`)) return;
    const { version, tasks } = facts;
    tasks.push({
      runId: `run-${tasks.length}`,
      type,
      status: "running",
      version,
      restsOn: design?.reviewId ?? null,
      followsId: followed?.runId ?? null,
      commit: followed?.commit ?? tasks.length,
    });
  },
  resume: ({ tasks }, { actions }) =>
    actions.includes("resume") && Object.assign(tasks.at(-1), { status: "running" }),
  edit: (facts, { actions }) => actions.includes("edit") && facts.version++,
  finish: (facts, { actions }) => actions.includes("finish") && Object.assign(facts, { outcome: "done" }),
  drop: (facts, { actions }) => actions.includes("drop") && Object.assign(facts, { outcome: "dropped" }),
  reopen: (facts, { actions }) => actions.includes("reopen") && Object.assign(facts, { outcome: null }),
  ...Object.fromEntries(
    Object.entries(STATE_AFTER).map(([decision, state]) => [
      decision,
      (facts, { decidable, isMerged }, pick) => {
        const task = decidable[pick % decidable.length];
        if (
          !task ||
          (isMerged && state !== "rejected") ||
          (state === "approved" && task.review.state === state)
        )
          return;
        const publication =
          state === "approved" && task.type === "change" ? { state: "pending", ci: "none" } : null;
        Object.assign(task, { review: { state }, reviewId: `review-${++facts.reviews}`, publication });
      },
    ]),
  ),
};
const ends =
  (status) =>
  (_facts, { underWay }) =>
    Object.assign(underWay ?? {}, { status, review: status === "succeeded" ? { state: "pending" } : null });
const BY_RUNS = {
  succeed: ends("succeeded"),
  fail: ends("failed"),
  cancel: ends("cancelled"),
  ask: ends("waiting_approval"),
};
function publish(_facts, { change }, pick) {
  if (!change) return;
  const ci = ["passing", "failing", "pending"][pick % 3];
  Object.assign(change, {
    mayHaveLeft: true,
    publication: { ...pullRequest(pick < 3 ? "merged" : "draft"), ci },
  });
}

const STEPS = { ...BY_PEOPLE, ...BY_RUNS, publish };
const ONWARD = ["start", "succeed", "approve"];
const step = fc.tuple(
  fc.oneof(fc.constantFrom(...ONWARD), fc.constantFrom(...Object.keys(STEPS))),
  fc.nat(11),
);

it("passes a gate only by an approval, whatever people, runs and the forge do", () => {
  const seen = new Set();
  const property = fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
    const facts: any = { version: 1, outcome: null, obstacle: null, tasks: [], reviews: 0 };
    for (const [name, pick] of steps) {
      const before = standingOf<any>(facts);
      STEPS[name](facts, before, pick);
      const now = standingOf<any>(facts);
      const { design, change, state, actions } = now;
      seen.add(state);
      const isNew = (gate) => now[gate] && now[gate] !== before[gate];
      const hasGatesAsBefore = design === before.design && change === before.change;
      const laws = {
        "only a decision moves a gate": name in STATE_AFTER || hasGatesAsBefore,
        "only an approval passes the design's": name === "approve" || !isNew("design"),
        "a change is approved, on the approved design":
          !change || (change.review.state === "approved" && change.restsOn === design.reviewId),
        "the design is of today's text": !design || design.version === facts.version,
        "a pushed change keeps its approval": facts.tasks.every(
          (task) => !task.mayHaveLeft || task.review.state === "approved",
        ),
        "done comes from change_approved, and lasts":
          before.state === "done" ? state === "done" : state !== "done" || before.state === "change_approved",
        "delivered is merged and passing":
          !isDelivered(now) ||
          (change.publication.ci === "passing" && change.publication.pullRequest.state === "merged"),
        "nothing is delivered while a task is under way": !(isDelivered(now) && now.underWay),
        "all that is pushed is on one commit":
          new Set(facts.tasks.filter((task) => task.mayHaveLeft).map(({ commit }) => commit)).size <= 1,
        "one task at a time": facts.tasks.filter(({ status }) => !isFinished(status)).length <= 1,
        "no draft waits for a decision that cannot be made":
          facts.outcome ||
          facts.tasks.every((task) => task.review?.state !== "pending" || now.decidable.includes(task)),
        "an open one says what it waits for": (now.waitsFor === null) === (facts.outcome !== null),
        "a task that can be resumed is what it waits for":
          !actions.includes("resume") || now.waitsFor.runId === facts.tasks.at(-1).runId,
        "it is never stuck":
          facts.outcome ||
          now.underWay ||
          now.waitsFor.from === "runlens" ||
          actions.some((action) => action !== "drop"),
      };
      const broken = Object.keys(laws).find((law) => !laws[law]);
      if (broken) throw new Error(`After ${name}: not so that ${broken}.`);
    }
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
  expect(seen.size).toBe(6);
});
