// A replay walks a recorded journal. Each piece of work is done again by today's code, from the state that the
// recording had when it began. So the order of lanes, crashes and people's answers need no imitating.
import type { ActiveRun } from "../active-run";
import { type Failure, type NewEvent, opensOwnPart, type RunEvent, statusAfter } from "../events";
import { fold } from "../fold";
import { loop, perform } from "../loop";
import { PLANNERS } from "../planners";
import type { Decision } from "../planners/planner";
import type { Skill } from "../skills/load";
import { pendingCall, type RunState } from "../state";
import { runStopHook } from "../stop-hook";
import { briefMismatch, rebuiltBriefMismatch } from "./briefs";
import { contrastValues, type Mismatch, named } from "./contrast";
import { type Found, inWords, otherCourse, pieceMismatch, wentOutside } from "./mismatches";
import { isByClock, type Piece, pieceAt } from "./pieces";
import { type Rehearsal, rehearse, type World, withRoom } from "./rehearsal";

/** `child` is the title of the child run in whose journal `seq` counts. */
export type Difference = Found & { child?: string };

/** How many pieces of each kind were done again, and how many calls to the outside were taken as recorded. */
export type Tally = Record<Piece["kind"] | "question" | "child" | "outside", number>;

type Ending = Extract<RunEvent, { type: "run.failed" | "run.waiting" }>;

export class Replay {
  /** By lane, what would have ended the run, in the recorded worker's current turn. */
  private readonly failures = new Map<Piece["lane"], Failure>();
  /** A tool's questions were cut short in that turn. What did it depends on the endpoint, and on which came first. */
  private wasCutShort = false;
  /** What each step was last told to do. It begins a moment later, when a step beside it may have made it needless. */
  private readonly told = new Map<Piece["lane"], Decision>();
  /** The events that a piece has accounted for. */
  private readonly covered = new Set<RunEvent>();

  constructor(
    /** `skill` is the run's as it reads today, if it comes with the plugin. */
    private readonly world: World & { skill?: Skill },
    private readonly childId?: string,
    readonly tally: Tally = { call: 0, step: 0, turn: 0, check: 0, question: 0, child: 0, outside: 0 },
  ) {}

  /** In the journal's order. Each stands by itself: the work after it still starts from the recorded state. */
  async *differences(): AsyncGenerator<Difference> {
    const { recording, plugin, skill } = this.world;
    const journal = await recording.events(this.childId);
    const start = journal.findLast(opensOwnPart)?.seq ?? 1;
    const state = fold(journal.slice(0, start));
    // A child's brief is made by its parent's call, and compared there.
    const inBrief = state.brief.parent?.role !== "child" && rebuiltBriefMismatch(state.brief, plugin, skill);
    if (inBrief) yield { seq: start, ...inBrief };

    for (const event of journal.slice(start)) {
      const piece = this.covered.has(event) ? undefined : pieceAt(journal, event, state);
      const found = piece ? await this.redo(piece, event, state) : await this.checkEnding(event, state);
      if (found) yield found;
      if (event.type === "children.started") yield* this.ofChildren(event.data.runs);
      if (statusAfter(event)) {
        this.failures.clear();
        this.told.clear();
        this.wasCutShort = false;
      }
      if (piece) this.told.delete(piece.lane);
      fold([event], state);
      for (const decision of PLANNERS[state.brief.planner].decide(state)) {
        const step =
          decision.kind === "call" ? decision.call.step : decision.kind === "propose" && decision.step;
        if (step) this.told.set(step, decision);
      }
    }
  }

  private async *ofChildren(children: { id: string; title: string }[]): AsyncGenerator<Difference> {
    for (const { id, title } of children) {
      this.tally.child += 1;
      for await (const difference of new Replay(this.world, id, this.tally).differences())
        yield { ...difference, child: title };
    }
  }

  private async redo(piece: Piece, first: RunEvent, state: RunState): Promise<Found | undefined> {
    const { kind, lane, call, events, questions, hasEnded } = piece;
    const own = questions.filter(({ data }) => "call" in data && data.call === call);
    for (const event of [...events, ...own]) this.covered.add(event);
    this.wasCutShort ||= !hasEnded && own.length > 0;
    if (first.type === "tool.started" && isShared(first.data.tool, state)) {
      this.tally.outside += Number(hasEnded);
      return undefined;
    }
    // Nothing came of it, and it may be what killed the worker.
    if (kind !== "turn" && !hasEnded && events.length + own.length === 1) return undefined;

    const work = this.workFor(piece, state);
    if (typeof work === "string") return { seq: first.seq, ...otherCourse(first, work) };
    const rehearsal = await rehearse(this.world, state, piece, work);
    if (rehearsal.failure && hasEnded) this.failures.set(lane, rehearsal.failure);
    if (hasEnded) this.tally[wentOutside(piece, rehearsal) ? "outside" : kind] += 1;
    this.tally.question += new Set(own.map(({ data }) => data.key)).size;
    const turns = () => this.world.recording.turns(this.childId);
    return (await pieceMismatch(piece, rehearsal, turns)) ?? this.childBriefMismatch(piece, rehearsal);
  }

  /** What today's planner has the piece's lane do or, if it is not that work, what it does instead, in words. */
  private workFor(
    { kind, lane, call }: Piece,
    state: RunState,
  ): ((run: ActiveRun) => Promise<void>) | string {
    const planner = PLANNERS[state.brief.planner];
    const failure = this.failures.get(lane);
    this.failures.delete(lane);
    if (failure) return inWords(failing(failure));
    const decisions = planner.decide(state);
    if (kind === "check" && decisions.length === 0) return (run) => runStopHook(run, planner.repairs);
    const isDue = [...decisions, this.told.get(lane)].some((each) =>
      each?.kind === "call"
        ? each.call.key === call
        : each?.kind === "propose" && call === null && each.step === lane,
    );
    if (kind === "check" || !isDue) return inWordsOf(decisions[0]);
    return workOf({ lane, call });
  }

  private async childBriefMismatch(
    { events }: Piece,
    { childBriefs }: Rehearsal,
  ): Promise<Found | undefined> {
    const started = events.find((event) => event.type === "children.started");
    for (const [index, { id, title }] of started?.data.runs.entries() ?? []) {
      const { brief } = fold((await this.world.recording.events(id)).slice(0, 1));
      const now = childBriefs[index];
      const found = now && briefMismatch(brief, now);
      if (started && found)
        return { ...found, seq: started.seq, what: `${found.what} of the child run "${title}"` };
    }
    return undefined;
  }

  private async checkEnding(event: RunEvent, state: RunState): Promise<Found | undefined> {
    if (event.type !== "run.failed" && event.type !== "run.waiting") return undefined;
    if (this.wasCutShort || isByClock(event)) return undefined;
    if (event.type === "run.waiting" && "tool" in event.data && isShared(event.data.tool, state))
      return undefined;

    const mismatches = [...this.failures.values()].map((failure) => endingMismatch(event, failing(failure)));
    if (mismatches.includes(undefined)) return undefined;
    // A step may have paused before those beside it used up a limit.
    const hadRoom = event.type === "run.waiting" && state.steps.size > 1;
    const { events, failure } = await rehearse(
      this.world,
      hadRoom ? withRoom(state) : state,
      undefined,
      loop,
    );
    // A call that had paused starts again on the way there. Before a failure, other lanes go on for a while.
    const [next] = events.filter(({ type }) => type !== "tool.started" || event.type !== "run.waiting");
    const now =
      failure && event.type === "run.failed" ? failing(failure) : (next ?? (failure && failing(failure)));
    const byLoop = endingMismatch(event, now);
    if (event.type === "run.failed" && (!byLoop || (await this.failsInSomeLane(event, state))))
      return undefined;
    const found = mismatches[0] ?? byLoop;
    return found && { seq: event.seq, ...found };
  }

  /** Steps that run side by side can each meet a limit of their own, and the run ends on whichever was first. */
  private async failsInSomeLane(event: Ending, state: RunState): Promise<boolean> {
    for (const { step, key } of state.pendingCalls) {
      const { failure } = await rehearse(this.world, state, undefined, workOf({ lane: step, call: key }));
      if (failure && !endingMismatch(event, failing(failure))) return true;
    }
    return false;
  }
}

function workOf({ lane, call }: Pick<Piece, "lane" | "call">): (run: ActiveRun) => Promise<void> {
  return (run) => {
    const copy = call === null ? undefined : pendingCall(run.journal.state, call);
    return perform(run, copy ? { kind: "call", call: copy } : { kind: "propose", step: lane });
  };
}

/** The installation's own tools act on its database or its destinations, which a replay does not have. */
function isShared(tool: string, { brief }: RunState): boolean {
  return brief.sharedTools?.includes(tool) ?? false;
}

function failing(error: Failure): NewEvent {
  return { type: "run.failed", data: { error } };
}

function endingMismatch(recorded: Ending, now: NewEvent | undefined): Mismatch | undefined {
  if (now?.type !== recorded.type) return otherCourse(recorded, now ? inWords(now) : "it goes on");
  return named(
    recorded.type === "run.failed" ? "the ending" : "what the run waits for",
    contrastValues(recorded.data, now.data),
  );
}

function inWordsOf(decision: Decision | undefined): string {
  switch (decision?.kind) {
    case undefined:
      return inWords({ type: "check.started", data: {} });
    case "call":
      return inWords({ type: "tool.started", data: decision.call });
    case "propose":
      return decision.step
        ? `it goes on with the step "${decision.step}"`
        : "it asks the model for another turn";
    case "wait":
      return inWords({ type: "run.waiting", data: decision.wait });
    case "stop":
      return inWords(failing(decision.failure));
  }
}
