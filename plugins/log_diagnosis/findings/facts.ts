import { defineTask, type Source } from "@/server/runtime/contract";
import { type Facts, isError, type LogEvent, type Moment } from "../analysis";
import { type Log, readLog } from "../reading/log";
import { type Axis, axisOf } from "./axis";
import { byRank, type Happening } from "./happening";
import { historiesOf } from "./histories";
import { storyOf } from "./story";

const MAX_SEQUENCE = 15;
const MAX_ELSEWHERE = 8;
const TIMELINE_COLUMNS = 60;

export const factsTask = defineTask("facts", (source: Source): Facts => {
  const log = readLog(source);
  const axis = axisOf(log);
  const histories = historiesOf(log, axis);
  const silences = axis.silences.flatMap((rank): Happening[] => {
    const history = histories.find(({ ranks }) => ranks.includes(rank));
    return history ? [{ kind: "silence", history, rank, until: rank + 1 }] : [];
  });
  const { verdict, lead, peak, sequence, elsewhere } = storyOf(histories, silences, axis);

  const moment = (rank: number) => momentOf(log, rank);
  const surges = histories
    .flatMap((history) => history.bursts.map((surge) => ({ history, surge })))
    .sort((a, b) => a.surge.from - b.surge.from);
  const event = ({ kind, history, rank, until = null, burst }: Happening): LogEvent => ({
    kind,
    patternId: history.id,
    burstId: burst ? `B${surges.findIndex(({ surge }) => surge === burst) + 1}` : null,
    at: moment(rank),
    until: until === null ? null : moment(until),
    lines: [log.line(rank), log.exceptionLine(rank) ?? []].flat(),
  });
  const { lineCount, size: entryCount, assumptions, partial } = log;
  return {
    source: { sha256: source.sha256, lineCount, entryCount, first: moment(0), last: moment(axis.lastRank) },
    assumptions,
    partial,
    verdict,
    lead: lead ? event(lead) : null,
    peak: peak ? event(peak) : null,
    sequence: sequence.slice(0, MAX_SEQUENCE).sort(byRank).map(event),
    elsewhere: elsewhere.slice(0, MAX_ELSEWHERE).sort(byRank).map(event),
    omitted: {
      sequence: Math.max(0, sequence.length - MAX_SEQUENCE),
      elsewhere: Math.max(0, elsewhere.length - MAX_ELSEWHERE),
    },
    patterns: histories.map(({ id, level, template, ranks, first, last, background }) => ({
      id,
      level,
      template,
      count: ranks.length,
      first: moment(first),
      last: moment(last),
      background,
    })),
    bursts: surges.map(({ history, surge: { from, to, count, timesUsual } }, index) => ({
      id: `B${index + 1}`,
      patternId: history.id,
      count,
      start: moment(from),
      end: moment(to),
      timesUsual,
      // The log ends too soon after it for the lull to mean anything.
      ongoing: axis.length - axis.at(to) <= (6 * (axis.at(to) - axis.at(from))) / count + axis.tick,
    })),
    timeline: timelineOf(log, axis),
  };
});

function momentOf(log: Log, rank: number): Moment {
  const line = log.line(rank);
  if (!log.timed) return { line, time: null, offset: line - log.line(0) };
  return { line, time: log.clock.label(log.time(rank)), offset: log.time(rank) - log.time(0) };
}

function timelineOf(log: Log, axis: Axis): Facts["timeline"] {
  const length = Math.min(TIMELINE_COLUMNS, log.size);
  const columns: Facts["timeline"] = Array.from({ length }, () => ({
    from: null,
    entries: 0,
    warnings: 0,
    errors: 0,
  }));
  for (let rank = 0; rank < log.size; rank++) {
    const share = log.timed ? axis.at(rank) / axis.length : rank / log.size;
    const column = columns[Math.min(length - 1, Math.floor(share * length))];
    if (!column) continue;
    const { level } = log.template(rank);
    column.from ??= momentOf(log, rank);
    column.entries++;
    if (level === "warning") column.warnings++;
    if (isError(level)) column.errors++;
  }
  return columns;
}
