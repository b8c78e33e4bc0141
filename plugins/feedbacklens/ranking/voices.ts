import { numberKeys, WideHash } from "../hash";
import type { Labels } from "../rows/labels";
import type { Rows } from "../rows/rows";
import { inCampaign } from "./groups";

// Many people write "can't log in". Nobody writes the same long text twice by chance.
const COPY_BYTES = 48;
// A prime above any count of rows, so that stepping by it visits each row once, in no telling order.
const STRIDE = 15_485_863;

// A text's hash is its key. The other keys are negative, and these keep them apart.
const [CUSTOMER, CAMPAIGN, ALONE] = [-(2 ** 33), -(2 ** 34), -(2 ** 35)];

/**
 * Who speaks in each row: its customer or, failing that, whoever first wrote its text. A campaign
 * is one voice, unless it is payers who are counted.
 */
export class Voices {
  private readonly ids: Uint32Array;
  private readonly lastSeen: Uint32Array;
  private pass = 0;

  constructor(rows: Rows, labels: Labels, counting: "people" | "payers" = "people") {
    const keys = new Float64Array(rows.count);
    for (let index = 0; index < rows.count; index += 1) {
      const customer = rows.customer[index] ?? 0;
      const burst = labels.burst[index] ?? 0;
      const campaign = inCampaign(labels, index);
      if (customer && (!campaign || counting === "payers")) keys[index] = CUSTOMER + customer;
      else keys[index] = campaign ? CAMPAIGN + burst : textKey(rows, index, burst ? 0 : COPY_BYTES);
    }
    this.ids = numberKeys(keys);
    this.lastSeen = new Uint32Array(rows.count + 1);
  }

  /** The same for the rows of one voice. */
  idOf(index: number): number {
    return this.ids[index] ?? 0;
  }

  /** One row for each voice. Always taking a customer's first would favour early dates and versions. */
  distinct(indexes: Uint32Array): Uint32Array {
    this.pass += 1;
    const { ids, lastSeen, pass } = this;
    const { length } = indexes;
    const isFirst = new Uint8Array(length);
    const step = STRIDE % Math.max(1, length);
    for (let left = length, at = 0; left > 0; left -= 1, at += at + step < length ? step : step - length) {
      const voice = ids[indexes[at] ?? 0] ?? 0;
      if (lastSeen[voice] !== pass) isFirst[at] = 1;
      lastSeen[voice] = pass;
    }
    const kept = new Uint32Array(length);
    let size = 0;
    for (let at = 0; at < length; at += 1) if (isFirst[at]) kept[size++] = indexes[at] ?? 0;
    return kept.subarray(0, size);
  }
}

/** A hash that ignores ASCII case, spacing and punctuation. A shorter text has a key of its own. */
function textKey({ cells }: Rows, index: number, leastBytes: number): number {
  const hash = new WideHash();
  let length = 0;
  for (const { bytes, ends } of cells) {
    for (let at = ends[index - 1] ?? 0, end = ends[index] ?? 0; at < end; at += 1) {
      const byte = FOLDED[bytes[at] ?? 0] ?? 0;
      if (byte === 0) continue;
      hash.add(byte);
      length += 1;
    }
  }
  return length < leastBytes ? ALONE + index : hash.value;
}

const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte).toLowerCase();
  return byte > 127 ? byte : /[a-z\d]/.test(character) ? character.charCodeAt(0) : 0;
});
