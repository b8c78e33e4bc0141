import { InputError } from "@/server/runtime/contract";
import type { NamedColumn, SourceRecord } from "../source-record";
import * as facts from "./fact-columns";
import { listColumns } from "./grid";
import { NONE, type ReadingOptions } from "./options";
import type { Column, Table } from "./table";
import { pairTranslations, proposeTextColumns, titlesFirst } from "./text-columns";
import { decimalMarkOf } from "./values";

/** What each column is used for. The rating's scale and the dates' order wait for the whole column. */
export type Roles = Omit<
  SourceRecord,
  "name" | "sha256" | "layout" | "ratingColumn" | "dateColumn" | "ambiguousDates"
> & {
  ratingColumn: NamedColumn | null;
  dateColumn: NamedColumn | null;
};

const SINGLE = [
  "dateColumn",
  "ratingColumn",
  "customerColumn",
  "versionColumn",
  "votesColumn",
  "revenueColumn",
  "authorTypeColumn",
] as const;

/** The user's choices stand. Each other role goes to a column that has none yet. */
export function assignRoles({ columns, done, layout }: Table, options: ReadingOptions): Roles {
  const resolve = (wanted: string[] | undefined) => wanted && resolveColumns(columns, wanted);
  const chosen = {
    text: options.textColumns?.length ? resolve(options.textColumns) : undefined,
    translations: resolve(options.translationColumns),
    segments: resolve(options.segmentColumns),
  };
  const singles = new Map(
    SINGLE.map((field) => [field, resolve(options[field] ? [options[field]] : undefined)]),
  );
  const taken = new Set([...Object.values(chosen), ...singles.values()].flat());
  const free = () => columns.filter((column) => !taken.has(column));
  const take = <Found extends (Column | null | undefined)[]>(found: Found) => {
    for (const column of found) taken.add(column ?? undefined);
    return found;
  };
  const one = (field: (typeof SINGLE)[number], propose: (free: Column[]) => Column | undefined) =>
    take(singles.get(field) ?? [propose(free())])[0];

  const texts = take(chosen.text ? titlesFirst(chosen.text) : proposeTextColumns(free(), done < 1));
  const translations = take(pairTranslations(texts, free(), chosen.translations));
  const revenue = one("revenueColumn", facts.proposeRevenue);
  const authorType = one("authorTypeColumn", facts.proposeAuthorType);
  return {
    textColumns: texts.map(named),
    translationColumns: translations.map(namedOrNull),
    versionColumn: namedOrNull(one("versionColumn", facts.proposeVersion)),
    dateColumn: namedOrNull(one("dateColumn", facts.proposeDate)),
    ratingColumn: namedOrNull(one("ratingColumn", facts.proposeRating)),
    votesColumn: namedOrNull(one("votesColumn", facts.proposeVotes)),
    customerColumn: namedOrNull(one("customerColumn", (free) => facts.proposeCustomer(free, revenue))),
    revenueColumn: revenue
      ? {
          ...named(revenue),
          decimalMark: decimalMarkOf(revenue.sample) ?? (layout.sheet === null ? null : "."),
        }
      : null,
    authorTypeColumn: authorType ? { ...named(authorType), staff: facts.STAFF } : null,
    segmentColumns: (chosen.segments ?? facts.proposeSegments(free())).map(named),
  };
}

const named = ({ column, name }: Column): NamedColumn => ({ column, name });
const namedOrNull = (column: Column | null | undefined) => (column ? named(column) : null);

/** Each entry is a column's letter or its header. The form sends capital letters, so those come first. */
function resolveColumns(columns: Column[], wanted: string[]): Column[] {
  const chosen = wanted.flatMap((entry) => {
    const key = entry.replace(/\s+/g, " ").trim().toLowerCase();
    if (key === NONE) return [];
    const found = [
      columns.filter(({ column }) => column === entry.trim()),
      columns.filter(({ name }) => name !== "" && name.toLowerCase() === key),
      columns.filter(({ column }) => column.toLowerCase() === key),
    ].find((list) => list.length > 0);
    if (found) return found;
    throw new InputError(`The file has no column "${entry}". Choose from: ${listColumns(columns)}.`);
  });
  return columns.filter((column) => chosen.includes(column));
}

/** Each column in use, with what it is used for and the input field that changes that. */
export function usesOf(roles: Roles) {
  const use = (field: keyof Roles, label: string) => ({
    field,
    label,
    columns: [roles[field]].flat().filter((column) => column !== null),
  });
  return [
    use("textColumns", "Text"),
    use("translationColumns", "Translation"),
    use("dateColumn", "Date"),
    use("ratingColumn", "Rating"),
    use("customerColumn", "Customer"),
    use("versionColumn", "Version"),
    use("votesColumn", "Votes"),
    use("revenueColumn", "Revenue"),
    use("segmentColumns", "Segment"),
    use("authorTypeColumn", "Author type"),
  ];
}
