export function ForkFrom(_: { runId: string; seq: number }) {
  return null;
}
