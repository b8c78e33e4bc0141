import { decodeHTMLStrict } from "entities";
import { CategoryBuilder, TextColumnBuilder } from "../rows/columns";
import type { Rows } from "../rows/rows";
import type { NamedColumn, SourceRecord } from "../source-record";
import { DateReadings } from "./date-order";
import { NOBODY } from "./fact-columns";
import { clip, columnIndex } from "./grid";
import { LIMITS, tooMany } from "./limits";
import type { Roles } from "./roles";
import type { DataRow } from "./table";
import { isBlank, parseAmount, parseScore, ratingOf } from "./values";

const GROUP_CHARACTERS = 100;

/** "US" and "us" are one group, under the spelling that comes first. */
class GroupBuilder extends CategoryBuilder {
  private readonly spellings = new Map([["", ""]]);
  overflowed = false;

  override add(cell: string): void {
    const value = clip(cell.replace(/\s+/g, " "), GROUP_CHARACTERS);
    const key = value.toLowerCase();
    if (!this.spellings.has(key)) {
      if (this.spellings.size > LIMITS.groups) this.overflowed = true;
      else this.spellings.set(key, value);
    }
    super.add(this.spellings.get(key) ?? "");
  }
}

const indexOf = (named: NamedColumn | null) => (named ? columnIndex(named.column) : -1);

/** Takes a table's rows one at a time, and keeps only what `roles` asks for. */
export class RowsBuilder {
  readonly dates = new DateReadings();
  /** As written, on whatever scale. */
  readonly scores: number[] = [];
  /** For each fact, the rows whose cell says something. What then comes out as unknown was not understood. */
  readonly stated = {
    day: [] as number[],
    rating: [] as number[],
    votes: [] as number[],
    revenue: [] as number[],
  };
  staffRows = 0;
  private readonly numbers: number[] = [];
  private readonly unreadable: number[] = [];
  private readonly votes: number[] = [];
  private readonly revenue: number[] = [];
  private readonly customers = new CategoryBuilder();
  private readonly texts;
  private readonly groups;
  private readonly at;
  private readonly endsInText: boolean;

  constructor(
    private readonly roles: Roles,
    width: number,
  ) {
    this.texts = roles.textColumns.map((column, place) => {
      const translatedAt = indexOf(roles.translationColumns[place] ?? null);
      const translations = translatedAt === -1 ? null : new TextColumnBuilder();
      return { at: indexOf(column), cells: new TextColumnBuilder(), translatedAt, translations };
    });
    this.groups = [roles.versionColumn ?? [], roles.segmentColumns]
      .flat()
      .map((column) => ({ column, at: indexOf(column), values: new GroupBuilder() }));
    this.at = {
      date: indexOf(roles.dateColumn),
      rating: indexOf(roles.ratingColumn),
      votes: indexOf(roles.votesColumn),
      revenue: indexOf(roles.revenueColumn),
      customer: indexOf(roles.customerColumn),
      authorType: indexOf(roles.authorTypeColumn),
    };
    this.endsInText = this.texts.some(({ at }) => at === width - 1);
  }

  /** Returns the places of the cells whose text it has kept. */
  add({ row, cells, overflowed }: DataRow): number[] {
    const { at, roles } = this;
    if (this.numbers.push(row) > LIMITS.rows) throw tooMany("rows", LIMITS.rows);
    const unreadable = overflowed && !this.endsInText;
    this.unreadable.push(Number(unreadable));
    const isStaff = roles.authorTypeColumn?.staff.includes(cells[at.authorType]?.trim().toLowerCase() ?? "");
    if (isStaff) this.staffRows += 1;
    const cell = (index: number) => {
      const text = cells[index] ?? "";
      return isStaff || isBlank(text) ? "" : text;
    };
    const fact = (index: number, stated?: number[]) => {
      const text = unreadable ? "" : cell(index).trim();
      stated?.push(Number(text !== ""));
      return text;
    };
    const kept: number[] = [];
    for (const text of this.texts) {
      const original = cell(text.at);
      if (original) kept.push(text.at);
      text.cells.add(original);
      text.translations?.add(translationOf(original, cell(text.translatedAt)));
    }
    for (const group of this.groups) group.values.add(fact(group.at));
    if (roles.dateColumn) this.dates.add(fact(at.date, this.stated.day), row);
    if (roles.ratingColumn) this.scores.push(parseScore(fact(at.rating, this.stated.rating)));
    if (roles.votesColumn) this.votes.push(Math.round(parseAmount(fact(at.votes, this.stated.votes), null)));
    if (roles.revenueColumn) {
      this.revenue.push(parseAmount(fact(at.revenue, this.stated.revenue), roles.revenueColumn.decimalMark));
    }
    if (roles.customerColumn) {
      const who = fact(at.customer).slice(0, GROUP_CHARACTERS * 2);
      this.customers.add(NOBODY.test(who) ? "" : who.includes("@") ? who.toLowerCase() : who);
    }
    return kept;
  }

  /** The version and segment columns that had more values than are kept. */
  crowded(): NamedColumn[] {
    return this.groups.filter(({ values }) => values.overflowed).map(({ column }) => column);
  }

  finish(source: SourceRecord): Rows {
    const count = this.numbers.length;
    const { ratingColumn, dateColumn } = source;
    const column = (values: number[]) => {
      const all = new Float64Array(count).fill(Number.NaN);
      all.set(values);
      return all;
    };
    const groups = this.groups.map(({ values }) => values.finish());
    return {
      source,
      notes: [],
      count,
      number: Uint32Array.from(this.numbers),
      unreadable: Uint8Array.from(this.unreadable),
      cells: this.texts.map(({ cells }) => cells.finish()),
      translations: this.texts.map(({ translations }) => translations?.finish() ?? null),
      rating: column(ratingColumn ? this.scores.map((score) => ratingOf(score, ratingColumn)) : []),
      day: column(dateColumn ? this.dates[dateColumn.dayFirst ? "dayFirst" : "monthFirst"] : []),
      votes: column(this.votes),
      revenue: column(this.revenue),
      customer: source.customerColumn ? this.customers.finish().codes : new Uint32Array(count),
      version: (source.versionColumn && groups.shift()) ?? null,
      segments: groups,
    };
  }
}

function translationOf(original: string, cell: string): string {
  if (original === "" || cell === "") return "";
  const plain = (text: string) => decodeHTMLStrict(text).replace(/\s+/g, " ").trim().toLowerCase();
  return plain(cell) === plain(original) ? "" : decodeHTMLStrict(cell).trim();
}
