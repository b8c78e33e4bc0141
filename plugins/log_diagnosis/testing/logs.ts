// Model-written logs with planted incidents. The services, hosts and figures are invented.
import { createHash } from "node:crypto";
import { factsTask } from "../findings/facts";

export const fileOf = (text: string | Uint8Array, name = "app.log") => ({ name, bytes: Buffer.from(text) });

export async function factsOf(text: string | Uint8Array) {
  const file = fileOf(text);
  return factsTask.run({ ...file, sha256: createHash("sha256").update(file.bytes).digest("hex") });
}

export interface Written {
  /** Seconds from the log's start. */
  at: number;
  level: "INFO" | "WARN" | "ERROR" | "FATAL";
  message: string;
  trace?: string[];
}

export function scene(seed: number) {
  let state = seed;
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    const again = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((again ^ (again >>> 14)) >>> 0) / 2 ** 32;
  };
  const entries: Written[] = [];
  // Each # becomes a number, and each @ a name.
  const names = ["ana", "bo", "cy", "dee", "eli", "fay", "gus", "hal", "ida", "jo"];
  const fill = (text: string) =>
    text
      .replace(/#/g, () => String(10 + Math.floor(random() * 890)))
      .replace(/@/g, () => names[Math.floor(random() * names.length)]);
  const once = (at: number, level, message: string, trace?: string[]) =>
    entries.push({ at, level, message: fill(message), trace });
  return {
    once,
    /** At random, `gap` seconds apart on average. */
    often(from: number, to: number, gap: number, level, message: string, trace?: string[]) {
      const wait = () => -gap * Math.log(1 - random());
      for (let at = from + wait(); at < to; at += wait()) once(at, level, message, trace);
    },
    every(from: number, to: number, gap: number, level, message: string) {
      for (let at = from; at < to; at += gap) once(at, level, message);
    },
    entries: () => entries.toSorted((a, b) => a.at - b.at),
  };
}

/** An hour of a service that is well, steady errors and all. */
export function healthy(seed: number, gap = 3) {
  const log = scene(seed);
  log.once(0, "INFO", "checkout 4.18.2 listening on port 8443");
  log.often(0, 3600, gap, "INFO", "order # priced in # ms");
  log.often(0, 3600, gap * 4, "INFO", "session opened for user @");
  log.every(5, 3600, 60, "INFO", "heartbeat sent to registry");
  log.often(0, 3600, 90, "ERROR", "failed to send receipt for order #: mailbox unavailable");
  log.often(0, 3600, 120, "WARN", "slow tax lookup took # ms");
  return log;
}

export const TRIGGER = "could not renew database lease: permission denied for role checkout_rw";

/** The same, with a reload at 40 minutes, one error soon after, and then a flood. */
export function outage(seed: number, gap = 3) {
  const log = healthy(seed, gap);
  log.once(2400, "INFO", "configuration reloaded from revision 9f31c2e");
  log.once(2431, "ERROR", TRIGGER);
  log.often(2470, 2820, gap * 2, "WARN", "connection pool exhausted, # requests waiting");
  log.often(2490, 2820, gap / 2, "ERROR", "order # failed", [
    "shop.checkout.OrderException: could not save the order",
    "\tat shop.checkout.Orders.save(Orders.java:88)",
    "Caused by: java.sql.SQLTransientConnectionException: no connection after 5000 ms",
    "\t... 12 more",
  ]);
  log.once(2815, "INFO", "configuration rolled back to revision 77ab0d4");
  return log;
}

// Half an hour before a new year, which is the worst time for a stamp that omits it.
export const START = Date.UTC(2025, 11, 31, 23, 30);
const iso = (at: number) => new Date(START + Math.floor(at * 1000)).toISOString();
const syslogTime = (at: number) => {
  const [, day, month, , time] = new Date(iso(at)).toUTCString().split(" ");
  return `${month} ${String(Number(day)).padStart(2)} ${time}`;
};
const traced = (head: string, { trace = [] }: Written) => [head, ...trace].join("\n");
const PINO = { INFO: 30, WARN: 40, ERROR: 50, FATAL: 60 };

export const FORMATS: Record<string, (entry: Written) => string> = {
  iso: (e) => traced(`${iso(e.at)} ${e.level.padEnd(5)} ${e.message}`, e),
  log4j: (e) =>
    traced(
      `${iso(e.at).replace("T", " ").replace(".", ",").slice(0, -1)} [exec-${e.message.length % 7}] ${e.level} shop.App - ${e.message}`,
      e,
    ),
  syslog: (e) => traced(`${syslogTime(e.at)} web1 checkout[812]: [${e.level.toLowerCase()}] ${e.message}`, e),
  glog: (e) =>
    traced(
      `${e.level[0]}${iso(e.at).slice(5, 10).replace("-", "")} ${iso(e.at).slice(11, 23)}000    812 app.go:41] ${e.message}`,
      e,
    ),
  epoch: (e) => traced(`${(Date.parse(iso(e.at)) / 1000).toFixed(3)} ${e.level} ${e.message}`, e),
  timeOnly: (e) => traced(`[${iso(e.at).slice(11, 23)}] ${e.level}: ${e.message}`, e),
  coloured: (e) => traced(`\x1b[2m${iso(e.at)}\x1b[0m \x1b[31m${e.level}\x1b[0m ${e.message}`, e),
  json: (e) =>
    JSON.stringify({
      level: PINO[e.level],
      time: Date.parse(iso(e.at)),
      msg: e.message,
      stack: e.trace?.join("\n"),
    }),
  logfmt: (e) => `ts=${iso(e.at)} level=${e.level.toLowerCase()} msg="${e.message}" caller=app.go:41`,
  docker: (e) =>
    traced(`${e.level} ${e.message}`, e)
      .split("\n")
      .map((log) => JSON.stringify({ log: `${log}\n`, stream: "stdout", time: iso(e.at) }))
      .join("\n"),
  untimed: (e) => traced(`${e.level} ${e.message}`, e),
};

export const textOf = (entries: Written[], format = "iso") => `${entries.map(FORMATS[format]).join("\n")}\n`;

export const lineWith = (text: string, words: string) =>
  text.split("\n").findIndex((line) => line.includes(words)) + 1;
