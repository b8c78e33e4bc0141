// The one statement that appends to a journal, and keeps all that lists and the dashboard read in step with it.
// It holds only the clauses that its batch needs, since the embedded database plans it anew each time.

import { randomUUID } from "node:crypto";
import { EVENT_VERSION, latestBrief, opensOwnPart, type RunEvent, statusAfter } from "../runtime/events";
import { idOf } from "../runtime/state";
import {
  asColumn,
  chargeOf,
  errorTextOf,
  faultsIn,
  nameOf,
  pricedCostOf,
  searchTextOf,
  usagesIn,
  workedWithin,
} from "./tally";

/** Adds a parameter, and gives its place in the text. No value is ever written into the text itself. */
type Bind = (value: unknown, type: string) => string;

/** SQL for what the `run` must be like for anything to be written. */
export type Fence = (bind: Bind) => string;

/** The run's row is still at the sequence number that the writer knows, and names the writer if that is its owner. */
export function followsOn([first]: RunEvent[], owner?: string): Fence {
  return (bind) =>
    `"lastSeq" = ${bind((first?.seq ?? 0) - 1, "int")}${owner ? ` AND owner = ${bind(owner, "text")}` : ""}`;
}

/** It numbers the events itself, and returns their numbers and the run's new status. */
export function appendStatement(
  runId: string,
  events: RunEvent[],
  fence: Fence,
): { text: string; values: unknown[] } {
  const values: unknown[] = [];
  const bind: Bind = (value, type) => `$${values.push(value)}::${type}`;
  const column = (of: (event: RunEvent) => string) => bind(events.map(of), "text[]");
  const count = bind(events.length, "int");
  const sets = [setTime, setStatus, setBrief, setCharges].flatMap((set) => set(events, bind));
  const text = `
    WITH advanced AS (
      UPDATE runlens."Run" AS run SET "lastSeq" = "lastSeq" + ${count}, ${sets.join(", ")}
      WHERE id = ${bind(runId, "text")} AND ${fence(bind)}
      RETURNING id, "projectId", "employeeId", role, "createdAt", status, "lastSeq" - ${count} AS "seqBefore"
    )${addSpending(events, bind)}${addFaults(events, bind)}${addHandIn(events, bind)}
    INSERT INTO runlens."RunEvent" ("runId", seq, type, at, version, data)
    SELECT advanced.id, "seqBefore" + event.position, event.type, event.at, ${EVENT_VERSION}, event.data::json
    FROM advanced, unnest(
      ${column(({ type }) => type)}, ${column(({ at }) => at)}::timestamptz[], ${column(({ data }) => JSON.stringify(data))}
    ) WITH ORDINALITY AS event(type, at, data, position)
    RETURNING seq, (SELECT status FROM advanced)`;
  return { text, values };
}

/** Only the row knows what the run was doing before this batch. The time before a claim is a dead worker's. */
function setTime(events: RunEvent[], bind: Bind): string[] {
  const [first] = events;
  const at = bind(first?.at, "timestamptz");
  const workedUntil = `CASE
    WHEN "waitsFor" = 'time' THEN least(${at}, "wakeAt")
    WHEN status = 'running' AND "waitsFor" IS NULL AND ${bind(first?.type !== "run.claimed", "bool")} THEN ${at} END`;
  const before = `greatest(0, round(1000 * date_part('epoch', ${workedUntil} - "lastEventAt")))`;
  return [
    `"durationMs" = "durationMs" + ${before} + ${bind(workedWithin(events), "float8")}`,
    `"lastEventAt" = ${bind(events.at(-1)?.at, "timestamptz")}`,
  ];
}

function setStatus(events: RunEvent[], bind: Bind): string[] {
  const change = events.findLast(statusAfter);
  if (!change) return [];
  const wait = change.type === "run.waiting" ? change.data : null;
  const error = change.type === "run.failed" || change.type === "run.timed_out" ? change.data.error : null;
  return [
    `status = ${bind(statusAfter(change), "text")}`,
    `"statusAt" = ${bind(change.at, "timestamptz")}`,
    `owner = ${bind(change.type === "run.claimed" ? change.data.worker : null, "text")}`,
    `error = ${bind(error && JSON.stringify(error), "text")}::json`,
    `"errorCode" = ${bind(error && nameOf(error.code), "text")}`,
    `"errorText" = ${bind(error && errorTextOf(error.message), "text")}`,
    `"waitsFor" = ${bind(wait?.for ?? null, "text")}`,
    `"wakeAt" = ${bind(wait?.for === "time" ? wait.until : null, "timestamptz")}`,
  ];
}

function setBrief(events: RunEvent[], bind: Bind): string[] {
  const opening = events.findLast(opensOwnPart);
  const brief = opening && latestBrief([opening]);
  if (!brief) return [];
  const [model, cheapModel] = [brief.model, brief.cheapModel].map((each) =>
    each ? asColumn(idOf(each)) : null,
  );
  return [
    `model = ${bind(model, "text")}`,
    `"cheapModel" = ${bind(cheapModel, "text")}`,
    `"searchText" = ${bind(searchTextOf(brief), "text")}`,
    `"forkedAtSeq" = ${bind(opening.type === "run.forked" ? opening.seq - 1 : null, "int")}`,
  ];
}

function setCharges(events: RunEvent[], bind: Bind): string[] {
  const usages = usagesIn(events);
  return ["model", "cheap"].flatMap((tier) => {
    const own = usages.filter(({ cheap }) => cheap === (tier === "cheap"));
    if (own.length === 0) return [];
    const { tokens, cost } = chargeOf(own);
    return [
      `"${tier}Tokens" = "${tier}Tokens" + ${bind(tokens, "float8")}`,
      `"${tier}Cost" = "${tier}Cost" + ${bind(cost, "float8")}`,
    ];
  });
}

function addSpending(events: RunEvent[], bind: Bind): string {
  const usages = usagesIn(events);
  const { tokens } = chargeOf(usages);
  if (tokens === 0) return "";
  return `, spent AS (
    INSERT INTO runlens."Spending" AS known (day, "runId", "employeeId", tokens, cost)
    SELECT (now() AT TIME ZONE 'UTC')::date, id, "employeeId", ${bind(tokens, "float8")}, ${bind(pricedCostOf(usages), "float8")} FROM advanced
    ON CONFLICT (day, "runId") DO UPDATE SET tokens = known.tokens + excluded.tokens, cost = known.cost + excluded.cost
  )`;
}

/** An employee's entry in the audit trail stands or falls with the event, as a person's does with their change. */
function addHandIn(events: RunEvent[], bind: Bind): string {
  if (!events.some(({ type }) => type === "run.succeeded")) return "";
  // The trail is in the order of its ids, which are UUIDv7.
  const time = Date.now().toString(16).padStart(12, "0");
  const id = `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
  return `, audited AS (
    INSERT INTO runlens."AuditEntry" (id, "userId", "projectId", action, details)
    SELECT ${bind(id, "text")}, "employeeId", "projectId", 'task.handed_in', json_build_object('runId', id)
    FROM advanced WHERE "employeeId" IS NOT NULL AND role IS NULL
  )`;
}

function addFaults(events: RunEvent[], bind: Bind): string {
  const faults = faultsIn(events);
  if (faults.length === 0) return "";
  return `, faulted AS (
    INSERT INTO runlens."Fault" AS known ("runId", "projectId", "runCreatedAt", kind, name, count)
    SELECT id, "projectId", "createdAt", fault.*
    FROM advanced, json_to_recordset(${bind(JSON.stringify(faults), "text")}::json) AS fault(kind text, name text, count int)
    ON CONFLICT ("runId", kind, name) DO UPDATE SET count = known.count + excluded.count
  )`;
}
