/** The same for two texts of JSON that differ only in spacing or key order. Any other text stays as it is. */
export function canonicalJson(text: string): string {
  const sorted = (_key: string, value: unknown) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  try {
    return JSON.stringify(JSON.parse(text, sorted));
  } catch {
    return text;
  }
}
