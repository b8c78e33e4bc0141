// The cells that `Rows` does not keep, deflated in small blocks, so that one row is found without reading the file.
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { z } from "zod";
import { InputError } from "@/server/runtime/contract";
import { textAt } from "../rows/columns";
import { pack, uint8s, uint32s, unpack } from "../rows/pack";
import { indexOfRow, type Rows } from "../rows/rows";
import { columnLetter } from "./grid";
import type { SourceRow } from "./source-row-shape";
import { usedBy } from "./table";

export const OTHER_CELLS = "other-cells.bin";
const BLOCK_CHARACTERS = 128_000;

const otherCellsSchema = z.object({
  names: z.array(z.string()),
  /** Block `i` ends at byte `ends[i]`, and the blocks up to it hold `counts[i]` rows. */
  bytes: uint8s,
  ends: uint32s,
  counts: uint32s,
});

export class OtherCellsBuilder {
  private readonly blocks: Buffer[] = [];
  private readonly ends: number[] = [];
  private readonly counts: number[] = [];
  private lines: string[] = [];
  private characters = 0;

  /** Every data row in turn, with "" for each cell that `Rows` holds. */
  add(cells: string[]): void {
    const line = JSON.stringify(cells);
    this.lines.push(line);
    this.characters += line.length;
    if (this.characters >= BLOCK_CHARACTERS) this.closeBlock();
  }

  finish(names: string[]): Uint8Array {
    this.closeBlock();
    const { buffer, byteOffset, length } = Buffer.concat(this.blocks.splice(0));
    const bytes = new Uint8Array(buffer, byteOffset, length);
    return pack({ names, bytes, ends: Uint32Array.from(this.ends), counts: Uint32Array.from(this.counts) });
  }

  private closeBlock(): void {
    const block = deflateRawSync(this.lines.join("\n"), { level: 1 });
    this.blocks.push(block);
    this.ends.push((this.ends.at(-1) ?? 0) + block.length);
    this.counts.push((this.counts.at(-1) ?? 0) + this.lines.length);
    this.lines = [];
    this.characters = 0;
  }
}

export function sourceRowOf(rows: Rows, otherCells: Uint8Array, row: number): SourceRow {
  const index = indexOfRow(rows, row);
  if (index === undefined) throw new InputError(`Row ${row} of ${rows.source.name} holds no feedback.`);
  const { names, bytes, ends, counts } = unpack(otherCells, otherCellsSchema);
  const block = counts.findIndex((count) => count > index);
  const lines = inflateRawSync(bytes.subarray(ends[block - 1] ?? 0, ends[block]))
    .toString()
    .split("\n");
  const others = z.array(z.string()).parse(JSON.parse(lines[index - (counts[block - 1] ?? 0)] ?? ""));
  const cells = Array.from({ length: Math.max(names.length, usedBy(others)) }, (_, at) => {
    const column = columnLetter(at);
    const kept = rows.cells[rows.source.textColumns.findIndex((text) => text.column === column)];
    const text = others[at] || (kept ? textAt(kept, index) : "");
    return { column, name: names[at] ?? "", text, analysed: kept !== undefined };
  });
  return { row, cells };
}
