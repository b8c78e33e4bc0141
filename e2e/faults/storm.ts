import { setTimeout as sleep } from "node:timers/promises";
import { FAULTS, type Fault } from "./faults";
import type { Installation } from "./installation";
import type { Member } from "./member";
import { COMMITS } from "./proxy";
import type { Random } from "./random";
import type { Records, Struck } from "./records";

const MOST_PROCESSES_AT_ONCE = 2;
/** After this long, any moment of work will do. */
const AIMING_MS = 2500;
const LONGEST_LULL_MS = 30_000;

/** What a process is doing as a fault falls. Left to chance, the narrow ones would never be hit. */
const MOMENTS = ["any", "any", "commit", "commit", "model", "external start", "webhook"] as const;
type Moment = (typeof MOMENTS)[number];

/** Deals out the faults, which may overlap. The seed fixes their order, aims and lengths. */
export class Storm {
  readonly records: Pick<Records, "faults" | "migrations"> = { faults: [], migrations: [] };
  private readonly busy = new Set<Member | "database">();
  private onMoment: ((member: Member, moment: Moment) => void) | undefined;

  constructor(
    private readonly installation: Installation,
    private readonly options: { random: Random; signal: AbortSignal; say(line: string): void },
  ) {
    const { members, doubles } = installation;
    for (const member of members) {
      member.options.proxy.on("request", (text) => {
        if (!COMMITS.test(text)) return;
        this.onMoment?.(
          member,
          /tool\.started/.test(text) && /effect\W+external/.test(text) ? "external start" : "commit",
        );
      });
      for (const moment of ["model", "webhook"] as const)
        doubles.on(moment, (process) => process === member.process && this.onMoment?.(member, moment));
    }
  }

  /** Each kind comes once before any comes again. Resolves once the last is mended. */
  async blow(count: number, longestGapMs = 3000): Promise<void> {
    const { random, signal } = this.options;
    const possible = FAULTS.filter(({ needsDisk }) => !needsDisk || !this.installation.database.whyNoDisk);
    const plan = random.shuffled(possible);
    while (plan.length < count)
      plan.push(...random.shuffled(possible.flatMap((fault) => Array<Fault>(fault.weight).fill(fault))));

    const mending: Promise<void>[] = [];
    const failed = new AbortController();
    for (const [index, fault] of plan.slice(0, count).entries()) {
      const own = random.of(index);
      await sleep(own.between(0, longestGapMs), undefined, { signal });
      while (this.candidatesFor(fault).length === 0 && !failed.signal.aborted)
        await sleep(50, undefined, { signal });
      failed.signal.throwIfAborted();
      await this.atMoment(fault, own, (member, moment) => {
        mending.push(
          this.strike(fault, member, moment, own.of("blow")).catch((error) => failed.abort(error)),
        );
      });
    }
    await Promise.all(mending);
    failed.signal.throwIfAborted();
  }

  private candidatesFor({ strikes }: Fault): Member[] {
    const { members } = this.installation;
    if (strikes.endsWith("database")) return this.busy.has("database") ? [] : members;
    const free = members.filter((member) => member.isReady && !this.busy.has(member));
    if (members.length - free.length >= MOST_PROCESSES_AT_ONCE) return [];
    return free.filter(({ options }) => strikes === "any process" || strikes === options.command);
  }

  /** Calls `act` in the very instant, before the process has had its answer. */
  private atMoment(
    fault: Fault,
    random: Random,
    act: (member: Member, moment: Moment) => void,
  ): Promise<void> {
    let wanted = random.pick(MOMENTS);
    const [since, every] = [Date.now(), random.between(20, 300)];
    return new Promise((resolve) => {
      const consider = (member: Member, moment: Moment) => {
        const waited = Date.now() - since;
        if (waited > AIMING_MS) wanted = "any";
        if (moment !== wanted || !this.candidatesFor(fault).includes(member)) return;
        // A process that has runs in hand is a better victim than one that only serves requests.
        const isWorthIt = waited < 2 * AIMING_MS ? this.isCalling(member) : this.hasWork(member);
        if (moment === "any" && !isWorthIt && waited < LONGEST_LULL_MS) return;
        clearInterval(timer);
        this.onMoment = undefined;
        act(member, moment);
        resolve();
      };
      this.onMoment = consider;
      const timer = setInterval(() => {
        if (this.options.signal.aborted) resolve(clearInterval(timer));
        else
          for (const member of random.shuffled(this.installation.members))
            if (this.onMoment) consider(member, "any");
      }, every);
    });
  }

  private isCalling({ process }: Member): boolean {
    return [...this.installation.doubles.open].some((call) => call.process === process);
  }

  private hasWork(member: Member): boolean {
    return this.isCalling(member) || [...this.installation.client.open].some(({ url }) => url === member.url);
  }

  private async strike(fault: Fault, member: Member, moment: Moment, random: Random): Promise<void> {
    const { installation, records, options } = this;
    const target = fault.strikes.endsWith("database") ? "database" : member;
    const process = target === "database" ? undefined : member.process;
    const struck: Struck = {
      kind: fault.kind,
      process,
      from: Date.now(),
      until: Date.now(),
      hitWork: moment !== "any" || this.hasWork(member),
      goals: [...installation.doubles.open].flatMap((call) => (call.process === process && call.goal) || []),
    };
    this.busy.add(target);
    const mended = fault.strike({
      installation,
      member,
      random,
      migrations: records.migrations,
      signal: options.signal,
    });
    const number = records.faults.push(struck);
    options.say(
      `${new Date().toISOString()} ${number}. ${fault.kind}${process ? `: ${process}` : ""} (${moment})`,
    );
    struck.hitWork = (await mended) ?? struck.hitWork;
    struck.until = Date.now();
    this.busy.delete(target);
  }
}
