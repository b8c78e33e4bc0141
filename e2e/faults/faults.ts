import { setTimeout as sleep } from "node:timers/promises";
import type { Installation } from "./installation";
import type { Member } from "./member";
import { migrateTogether } from "./migration";
import type { Random } from "./random";

export interface Blow {
  installation: Installation;
  /** The process whose work gave the moment. A fault of the database strikes them all. */
  member: Member;
  random: Random;
  /** Where a migration's faults are listed. */
  migrations: string[][];
  signal: AbortSignal;
}

export interface Fault {
  kind: string;
  /** How often it comes in a round of all. */
  weight: number;
  /** `new database` leaves the installation alone, but needs its Postgres to stay up. */
  strikes: "worker" | "serve" | "any process" | "database" | "new database";
  needsDisk?: true;
  /** Resolves once it is mended: with whether it hit work, if there being some in flight does not show that. */
  strike(blow: Blow): Promise<boolean | undefined>;
}

const LONGEST_WAIT_FOR_WORK_MS = 30_000;

const pause = ({ random, signal }: Blow, least: number, limit: number) =>
  sleep(random.between(least, limit), undefined, { signal });

/** Resolves with whether `count` rose, once it has and a while has passed. */
async function untilRise(count: () => number, blow: Blow): Promise<boolean> {
  const [before, end] = [count(), Date.now() + LONGEST_WAIT_FOR_WORK_MS];
  while (count() === before && Date.now() < end) await pause(blow, 50, 51);
  await pause(blow, 500, 3000);
  return count() > before;
}

const end = (signal: "SIGKILL" | "SIGTERM") => async (blow: Blow) => {
  await blow.member.end(signal);
  await pause(blow, 0, 2000);
  await blow.member.revive();
  return undefined;
};

const freeze = (least: number, limit: number) => async (blow: Blow) => {
  blow.member.signal("SIGSTOP");
  await pause(blow, least, limit);
  blow.member.signal("SIGCONT");
  return undefined;
};

const restart = (mode: "fast" | "immediate") => async (blow: Blow) => {
  const { database } = blow.installation;
  await database.stop(mode);
  await pause(blow, 0, 7000);
  await database.start();
  return undefined;
};

async function reset({ member }: Blow) {
  member.options.proxy.reset();
  return undefined;
}

async function loseReplies(blow: Blow) {
  const { proxy } = blow.member.options;
  const coin = blow.random.of("replies");
  proxy.losesReply = () => coin.percent(50);
  const wasHit = await untilRise(() => proxy.repliesLost, blow);
  proxy.losesReply = () => false;
  return wasHit;
}

async function silence(blow: Blow) {
  const resume = blow.member.options.proxy.silence();
  await pause(blow, 1000, 12_000);
  resume();
  return undefined;
}

async function fillDisk(blow: Blow) {
  const { database } = blow.installation;
  const before = database.refusedWrites;
  await database.withFullDisk(() => untilRise(() => database.refusedWrites - before, blow));
  return database.refusedWrites > before;
}

export const FAULTS: Fault[] = [
  { kind: "kill -9 of a worker", weight: 3, strikes: "worker", strike: end("SIGKILL") },
  { kind: "kill -9 of a server", weight: 2, strikes: "serve", strike: end("SIGKILL") },
  { kind: "SIGTERM", weight: 3, strikes: "any process", strike: end("SIGTERM") },
  { kind: "SIGSTOP for under 3 s", weight: 2, strikes: "any process", strike: freeze(500, 3000) },
  { kind: "SIGSTOP for 8 to 12 s", weight: 3, strikes: "any process", strike: freeze(8000, 12_000) },
  { kind: "Connections reset", weight: 2, strikes: "any process", strike: reset },
  { kind: "Replies to commits lost", weight: 3, strikes: "any process", strike: loseReplies },
  { kind: "Connections silent for 1 to 12 s", weight: 2, strikes: "any process", strike: silence },
  { kind: "Database restart, fast", weight: 1, strikes: "database", strike: restart("fast") },
  { kind: "Database restart, immediate", weight: 1, strikes: "database", strike: restart("immediate") },
  { kind: "Full disk", weight: 1, strikes: "database", needsDisk: true, strike: fillDisk },
  {
    kind: "Two servers migrate at once",
    weight: 1,
    strikes: "new database",
    strike: (blow) => migrateTogether(blow, { killsOne: false }),
  },
  {
    kind: "Two migrate, and one is killed",
    weight: 1,
    strikes: "new database",
    strike: (blow) => migrateTogether(blow, { killsOne: true }),
  },
];
