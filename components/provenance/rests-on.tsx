export function RestsOn(_: { runId: string; seqs: number[] }) {
  return null;
}
