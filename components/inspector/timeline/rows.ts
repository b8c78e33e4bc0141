import { isChildRun, type Span } from "./spans";

export const TYPES = {
  model: { label: "Model calls", kinds: ["model", "question"] },
  tool: { label: "Tool calls", kinds: ["tool"] },
  step: { label: "Steps", kinds: ["step"] },
  check: { label: "Checks", kinds: ["check"] },
  children: { label: "Child runs", kinds: ["children"] },
  wait: { label: "Waits", kinds: ["wait"] },
  run: { label: "Starts and ends", kinds: ["run"] },
  note: { label: "Notes", kinds: ["note"] },
} satisfies Record<string, { label: string; kinds: Span["kind"][] }>;

/** What the server's search has found in one run. */
export interface Found {
  seqs: Set<number>;
  calls: Set<string>;
}

export interface Filter {
  errorsOnly: boolean;
  type: string;
  tool: string;
  text: string;
}

export type Test = (span: Span) => boolean;

export const isError: Test = ({ status }) => status === "failed" || status === "interrupted";

/** Undefined for a filter that lets everything through. */
export function testOf(
  { errorsOnly, type, tool, text }: Filter,
  found: Map<string, Found>,
): Test | undefined {
  const kinds: Span["kind"][] | undefined = Object.entries(TYPES).find(([name]) => name === type)?.[1].kinds;
  if (!errorsOnly && !kinds && !tool && !text) return undefined;
  const wanted = text.toLowerCase();
  const holdsText: Test = ({ runId, title, summary, events, call }) => {
    const inRun = found.get(runId);
    return (
      events.some(({ seq }) => inRun?.seqs.has(seq)) ||
      (call && inRun?.calls.has(call.key)) ||
      title.toLowerCase().includes(wanted) ||
      summary.toLowerCase().includes(wanted)
    );
  };
  return (span) =>
    (!errorsOnly || isError(span)) &&
    (!kinds || kinds.includes(span.kind)) &&
    (!tool || span.tool === tool) &&
    (!text || holdsText(span));
}

/** Which lines are open: those in `chosen` as it says, and the others as `all` does, if it is set. */
export interface Folding {
  all?: boolean;
  chosen: Map<Span, boolean>;
}

/** Left alone, only a child run is closed, and not even that under a filter. */
export function isOpen(span: Span, { all, chosen }: Folding, test: Test | undefined): boolean {
  return chosen.get(span) ?? all ?? (test !== undefined || !isChildRun(span));
}

/** The lines to show, in order: those that pass the test, and those that they are beneath. */
export function rowsOf(
  root: Span,
  folding: Folding,
  test: Test | undefined,
): { rows: Span[]; matches: number } {
  const rows: Span[] = [];
  let matches = 0;
  function visit(span: Span) {
    const [length, matchesBefore] = [rows.push(span), matches];
    if (!test || test(span)) matches += 1;
    for (const child of span.children) visit(child);
    if (matches === matchesBefore) rows.pop();
    else if (rows.length > length && !isOpen(span, folding, test)) rows.length = length;
  }
  for (const span of root.children) visit(span);
  return { rows, matches };
}

/** The lines that a span is beneath, the nearest first. */
export function ancestorsOf({ parent }: Span): Span[] {
  return parent?.parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** The first line after `from` that passes the test, open or not, going round at the end. */
export function nextPassing(root: Span, from: Span | undefined, test: Test, step: 1 | -1): Span | undefined {
  const { rows } = rowsOf(root, { all: true, chosen: new Map() }, undefined);
  if (step < 0) rows.reverse();
  const after = from ? rows.indexOf(from) : -1;
  return rows.find((span, index) => index > after && test(span)) ?? rows.find(test);
}
