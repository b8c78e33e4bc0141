import { isDeepStrictEqual } from "node:util";
import { counterpartsOf } from "./counterparts";
import type { Example } from "./examples";
import { firstKeyOf } from "./lasting-keys";
import { heirsIn, type KnownTheme, nextNumberIn, type ProjectRecord } from "./record";

/** A theme of an approved report, under the report's own number. */
export type ReportedTheme = Omit<KnownTheme, "keys">;

interface Report {
  runId: string;
  /** The project as the run found it. Others may have been approved or withdrawn since. */
  start: ProjectRecord | null;
  themes: ReportedTheme[];
  examples: Example[];
}

const MERGED_FIELDS = ["area", "decision", "rewording"] as const;

/**
 * A three-way merge: what the report changed of the themes that it started from is applied to the project as it
 * is now, and the rest of the project stands. `numbers` gives the project's number for each of the report's.
 */
export function reconcile(record: ProjectRecord, examples: Example[], report: Report) {
  const themes = structuredClone(record.themes);
  const baseOf = (own: number) => report.start?.themes.find(({ number }) => number === own);
  const withKeyOf = (base?: KnownTheme) =>
    themes.find(({ keys }) => keys.some((key) => base?.keys.includes(key)));
  const seen = new Set(report.start?.themes.map(withKeyOf));
  const heirOf = heirsIn({ themes });
  const counterparts = counterpartsOf(
    {
      themes: report.themes.filter(({ number, retired }) => !retired?.into && !withKeyOf(baseOf(number))),
      examples: report.examples,
    },
    { themes: themes.filter((theme) => !seen.has(theme) && !theme.retired?.into), examples },
  );

  const firstFree = nextNumberIn(record);
  let spare = Math.max(firstFree, ...report.themes.map(({ number }) => number + 1));
  const pairs = report.themes.map((own) => {
    const base = baseOf(own.number);
    const keys = base?.keys ?? [firstKeyOf(report.runId, own.number)];
    const known = withKeyOf(base) ?? heirOf(counterparts.get(own.number) ?? 0);
    if (known) {
      known.keys = [...new Set([...known.keys, ...keys])];
      takeChanges(known, own, base);
      return { own, known };
    }
    const added: KnownTheme = {
      ...own,
      keys,
      number: own.number >= firstFree ? own.number : spare++,
      retired: null,
    };
    themes.push(added);
    return { own, known: added };
  });

  const numbers = new Map(pairs.map(({ own, known }) => [own.number, known.number]));
  for (const { own, known } of pairs) {
    if (!own.retired || known.retired) continue;
    const heir = heirsIn({ themes })(numbers.get(own.retired.into ?? 0) ?? 0);
    if (own.retired.into && !heir) continue;
    // Two reports may have merged the same themes in opposite directions.
    if (heir !== known) known.retired = { into: heir?.number ?? null };
  }
  return { themes, numbers };
}

function takeChanges(known: KnownTheme, own: ReportedTheme, base: KnownTheme | undefined): void {
  if (own.retired) return;
  if (base ? own.name !== base.name : own.named) Object.assign(known, { name: own.name, named: own.named });
  for (const field of MERGED_FIELDS) {
    const changed = base
      ? !isDeepStrictEqual(own[field], base[field])
      : own[field] && (field !== "area" || !known.area);
    if (changed) Object.assign(known, { [field]: own[field] });
  }
}
