import { WideHash } from "../hash";

const NOBODY =
  /^(?:|a google user|google user|anonymous(?: \w+)?|anon|unknown|guest|none|user|customer|(?:amazon|kindle) customer|deleted(?: user)?|\[\w+\]|0|匿名(?:用户)?)$/i;

/** Many writers share such a name, or a masked one, so it tells no customer from another. */
export function isNobody(name: string): boolean {
  return NOBODY.test(name) || name.includes("**");
}

/** A hash, or NaN for nobody. A million names themselves would take 100 MB. */
export function fingerprintOf(name: string): number {
  if (isNobody(name)) return Number.NaN;
  const key = name.includes("@") ? name.toLowerCase() : name;
  const hash = new WideHash();
  for (let at = 0; at < key.length; at += 1) hash.add(key.charCodeAt(at));
  return hash.value;
}

/** Numbers the customers from 1 in the order that they first write, with 0 for nobody. */
export function numberCustomers(fingerprints: Float64Array): Uint32Array {
  const numbers = new Uint32Array(fingerprints.length);
  // An open-addressed table of the row, counted from 1, in which each customer first appears.
  const firstRows = new Uint32Array(fingerprints.length * 2 + 1);
  let customers = 0;
  fingerprints.forEach((fingerprint, index) => {
    if (Number.isNaN(fingerprint)) return;
    for (let slot = fingerprint % firstRows.length; ; slot = (slot + 1) % firstRows.length) {
      firstRows[slot] ||= index + 1;
      const first = (firstRows[slot] ?? 0) - 1;
      if (fingerprints[first] !== fingerprint) continue;
      numbers[index] = numbers[first] || ++customers;
      return;
    }
  });
  return numbers;
}
