import type { Level } from "../analysis";

const SPELLINGS: [Level, string][] = [
  ["debug", "trace trce trc verbose debug dbug dbg fine finer finest d"],
  ["info", "info inf information notice note log i"],
  ["warning", "warn warning wrn w"],
  ["error", "error erro err eror severe e"],
  ["fatal", "fatal fata ftl crit critical alert emerg emergency panic f"],
];
const BY_NAME = new Map(SPELLINGS.flatMap(([level, names]) => names.split(" ").map((name) => [name, level])));
const NAMES = [...BY_NAME.keys()].filter((name) => name.length > 1).join("|");

const BY_SYSLOG_SEVERITY: Level[] = ["fatal", "fatal", "fatal", "error", "warning", "info", "info", "debug"];
const BY_PINO_TENS: Level[] = ["debug", "debug", "debug", "info", "warning", "error", "fatal"];

/** The level that a field of a structured line gives, by name or by number. */
export function levelNamed(value: string): Level | undefined {
  if (!/^\d+$/.test(value)) return BY_NAME.get(value.toLowerCase());
  return BY_SYSLOG_SEVERITY[Number(value)] ?? BY_PINO_TENS[Math.floor(Number(value) / 10)];
}

// In capitals a level may stand alone. In small letters it is a word like any other, unless it is set off.
const STATED = new RegExp(
  String.raw`(?<![\w/=-])(${NAMES.toUpperCase()})(?![\w/=.-])` +
    String.raw`|(?:[[<]|\[\w{1,20}:|\blevel="?)(${NAMES}|Warning|Error|Note)(?=[\]>"]|(?<=level=\w{1,11})\b)` +
    String.raw`|^\s{0,3}(${NAMES}|[EWI](?=:))(?::|\t| {2})` +
    String.raw`|^(?:[\s\d]{1,16}|(?=\w +\d+ ))([DIWEF]) `,
);
const LEVEL_WITHIN = 100;

/** The level that the line states, and the line without it. */
export function takeLevel(text: string): { level: Level; rest: string } | undefined {
  const match = STATED.exec(text.slice(0, LEVEL_WITHIN));
  const name = match && (match[1] ?? match[2] ?? match[3] ?? match[4]);
  const level = name && levelNamed(name);
  if (!match || !name || !level) return undefined;
  const at = match.index + match[0].lastIndexOf(name);
  const [before, after] = [text.slice(0, at), text.slice(at + name.length)];
  const bracketed = before.endsWith("[") && after.startsWith("]");
  return { level, rest: bracketed ? before.slice(0, -1) + after.slice(1) : before + after.replace(/^:/, "") };
}

export function levelOfStatus(status: number): Level {
  if (status >= 500) return "error";
  return status === 408 || status === 429 || status === 499 ? "warning" : "info";
}

// Not within a name or a path ("libgpg-error0"), and not when there are none ("0 failed", "error=nil").
const words = (list: string) =>
  new RegExp(
    String.raw`(?<![\w/.-]|\b(?:0|no|without) )(?:${list})(?![\w/-]|\.\w|"?[=:] ?(?:0|null|nil|none|false|"")(?![\w.]))`,
    "i",
  );
const BY_WORDING: [Level, RegExp][] = [
  ["fatal", words("fatal|panic|panicked|segfault|segmentation fault|out of memory|oom-killer|core dumped")],
  [
    "error",
    words(
      "errors?|failed|failure|exception|traceback|refused|denied|timed out|unable to|cannot|could not|" +
        "no space left|unreachable|corrupt(?:ed)?|deadlock|crashed|killed",
    ),
  ],
  ["warning", words("warning|retrying|deprecated")],
];

/** For a line that states no level. */
export function levelOfWording(text: string): Level {
  return BY_WORDING.find(([, wording]) => wording.test(text))?.[0] ?? "info";
}
