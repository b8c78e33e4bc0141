import type { Level } from "../analysis";
import { levelNamed, levelOfStatus, takeLevel } from "./levels";
import type { Clock } from "./timestamps";

/** What one line says, whatever its format. */
export interface LogRecord {
  time?: number;
  level?: Level;
  message: string;
  /** Such as an HTTP status: never masked, and never shared by two patterns' entries. */
  tag?: string;
  /** The time is that of a collector, which stamps each line of a stack trace too. */
  wrapped?: boolean;
}

type Fields = Record<string, unknown>;

const TIME_KEYS = [
  "time",
  "timestamp",
  "ts",
  "@timestamp",
  "@t",
  "t",
  "asctime",
  "date",
  "datetime",
  "Timestamp",
  "__REALTIME_TIMESTAMP",
];
const LEVEL_KEYS = [
  "level",
  "severity",
  "lvl",
  "levelname",
  "log.level",
  "loglevel",
  "@l",
  "s",
  "at",
  "Level",
  "LogLevel",
  "PRIORITY",
];
const MESSAGE_KEYS = ["msg", "message", "event", "@m", "@mt", "body", "Message", "MESSAGE"];
const ERROR_KEYS = ["err", "error", "exception", "error.message"];
const STATUS_KEYS = ["status", "statusCode", "status_code"];
const PATH_KEYS = ["path", "url", "uri", "request"];

const LOGFMT = /^[\w.@]{1,40}=\S*(?: \S+")? [\w.@]{1,40}=/;
const LOGFMT_PAIR = /(?<!\S)([\w.@]+)=(?:"((?:[^"\\]|\\.)*)"?|(\S*))/g;
const REQUEST = /"([A-Z]{3,7} [^\s?"]{1,300})(?:\?[^\s"]{0,4000})? HTTP\/[\d.]{1,3}" ([1-5]\d\d)\b/;
const CONTAINER_STREAM = /^ std(?:out|err) [FP] /;
const SYSLOG_PRIORITY = /^<(\d{1,3})>(?:1 )?$/;

export function readRecord(text: string, clock: Clock, isInner = false): LogRecord {
  const fields = jsonFields(text) ?? logfmtFields(text);
  if (fields) return fromFields(fields, text, clock);

  const stamp = clock.take(text);
  if (!stamp) return fromText(text);
  const { time, before, after } = stamp;
  if (!isInner && before === "" && CONTAINER_STREAM.test(after))
    return unwrap(after.replace(CONTAINER_STREAM, ""), time, clock);
  const record = fromText(
    before.endsWith("[") ? before.slice(0, -1) + after.replace(/^]/, "") : before + after,
  );
  const priority = before && SYSLOG_PRIORITY.exec(before);
  if (priority) record.level ??= levelNamed(String(Number(priority[1]) % 8));
  record.time = time;
  return record;
}

function fromText(text: string): LogRecord {
  const stated = takeLevel(text);
  const request = text.includes(" HTTP/") && REQUEST.exec(text);
  if (!request) return { level: stated?.level, message: stated?.rest ?? text };
  const [, message = "", status] = request;
  return { level: levelOfStatus(Number(status)), message, tag: `HTTP ${status}` };
}

/** What a container wrote, within its runtime's line. */
function unwrap(text: string, time: number | undefined, clock: Clock): LogRecord {
  const inner = readRecord(text, clock, true);
  return { ...inner, time: time ?? inner.time, wrapped: inner.time === undefined };
}

function fromFields(fields: Fields, text: string, clock: Clock): LogRecord {
  const time = clock.take(textOf(fields, TIME_KEYS) ?? "")?.time;
  if (typeof fields.log === "string") return unwrap(fields.log.trimEnd(), time, clock);

  const status = /^[1-5]\d\d$/.exec(textOf(fields, STATUS_KEYS) ?? "")?.[0];
  const stated = levelNamed(textOf(fields, LEVEL_KEYS) ?? "");
  // Servers commonly write every request at one level, whatever came of it.
  const level = status && (stated ?? "info") === "info" ? levelOfStatus(Number(status)) : stated;
  const path = status && textOf(fields, PATH_KEYS)?.split("?", 1)[0];
  const said = [textOf(fields, MESSAGE_KEYS), path, textOf(fields, ERROR_KEYS)?.split("\n", 1)[0]].filter(
    Boolean,
  );
  return {
    time,
    level,
    message: said.join(": ") || text.replaceAll(',"', ', "'),
    tag: status && `HTTP ${status}`,
  };
}

function textOf(fields: Fields, keys: string[]): string | undefined {
  for (const key of keys) {
    const field = fields[key];
    const value = isFields(field) ? (field.message ?? field.$date) : field;
    if (typeof value === "string" || typeof value === "number") return String(value);
  }
  return undefined;
}

const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;

function jsonFields(text: string): Fields | undefined {
  if (!text.startsWith("{") || !text.trimEnd().endsWith("}")) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function logfmtFields(text: string): Fields | undefined {
  if (!LOGFMT.test(text)) return undefined;
  const fields: Fields = {};
  for (const [, key = "", quoted, bare] of text.matchAll(LOGFMT_PAIR)) fields[key] = quoted ?? bare;
  return fields;
}
