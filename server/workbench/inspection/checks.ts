import type { RunEvent } from "../../runtime/events";
import type { CheckContext, Finding, Repair, Write } from "../shapes/inspection";

const WRITES_LISTED = 20;

interface Check {
  seq: number;
  findings: (Finding & { writtenBy: Write | null })[];
  total: number;
  after: Omit<Repair, "nextCheck" | "isUnderWay">;
}

/** A subject that fails in another way is still not mended. */
export function isSameFinding(a: Finding, b: Finding): boolean {
  return a.document === b.document && (a.subject ?? a.message) === (b.subject ?? b.message);
}

/** A run's checks, each with the calls that wrote what it read, and with what was done about it. */
export class Checks {
  private readonly checks: Check[] = [];
  private readonly lastWrites = new Map<string, Write>();

  add({ seq, type, data }: RunEvent): void {
    const after = this.checks.at(-1)?.after;
    if (type === "model.started" && after) after.toldSeq ??= seq;
    if (type === "tool.failed" && after) after.firstFailedCall ??= { seq, tool: data.tool };
    if (type === "tool.finished" && data.files.length > 0) {
      const write = { seq, tool: data.tool, paths: data.files.map(({ path }) => path) };
      for (const path of write.paths) this.lastWrites.set(path, write);
      if (after && ++after.writeCount <= WRITES_LISTED) after.writes.push(write);
    }
    if (type !== "check.finished") return;
    this.checks.push({
      seq,
      findings: data.findings.map((each) => ({
        ...each,
        writtenBy: this.lastWrites.get(each.document) ?? null,
      })),
      total: data.total,
      after: { toldSeq: null, writes: [], writeCount: 0, firstFailedCall: null },
    });
  }

  contextOf(seq: number, runGoesOn: boolean): CheckContext | null {
    const index = this.checks.findIndex((check) => check.seq === seq);
    const [previous, check, next] = [this.checks[index - 1], this.checks[index], this.checks[index + 1]];
    if (!check) return null;
    const inNext = (finding: Finding) => {
      if (next?.findings.some((each) => isSameFinding(each, finding))) return true;
      return next && next.total === next.findings.length ? false : null;
    };
    const nextCheck = next ? { seq: next.seq, total: next.total } : null;
    return {
      findings: check.findings.map((finding) => ({ ...finding, inNextCheck: inNext(finding) })),
      total: check.total,
      previousSeq: previous?.total ? previous.seq : null,
      repair: check.total > 0 ? { ...check.after, nextCheck, isUnderWay: !next && runGoesOn } : null,
    };
  }
}
