export type Cell = string | undefined;

/** Prints a Markdown table, with a dash for what was not measured. */
export function printTable(title: string, head: string[], rows: Cell[][]): void {
  const line = (cells: Cell[]) => `| ${head.map((_, at) => cells[at] ?? "–").join(" | ")} |`;
  const rule = head.map((_, at) => (at === 0 ? "---" : "--:"));
  console.log(`## ${title}\n\n${[head, rule, ...rows].map(line).join("\n")}\n`);
}

export const whole = (value?: number) => value?.toLocaleString("en", { maximumFractionDigits: 0 });
export const score = (value?: number) => value?.toFixed(3);
export const percent = (share: number) => `${Math.round(share * 100)}%`;

export async function secondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}
